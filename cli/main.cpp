#include <malloc.h>

#include <exception>
#include <map>
#include <new>

#include "cli/console.h"
#include "cli/help.h"
#include "cli/run.h"
#include "cli/signals.h"

namespace hazegen::cli {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitBadUsage = 2;

void dispatch(const Arguments& arguments) {
  if (arguments.has("help-all")) return print(full_help(arguments.command()));
  if (arguments.has("help")) return print(short_help(arguments.command()));
  if (arguments.has("version")) return print("hazegen " + std::string(version()) + '\n');
  if (arguments.has("verbose")) set_verbosity(Verbosity::kVerbose);
  if (arguments.has("quiet")) set_verbosity(Verbosity::kQuiet);

  const std::map<std::string_view, void (*)(const Arguments&)> runners{
      {"", run_render},         {"preview", run_preview}, {"sweep", run_sweep},
      {"presets", run_presets}, {"params", run_params},   {"info", run_info},
      {"bench", run_bench}};
  runners.at(arguments.command().name)(arguments);
}

/// Every frame frees its tables, and glibc would hand their pages back only to fault them in again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int fail(int exit_code, std::string_view message) {
  log_error(message);
  return exit_code;
}

}  // namespace
}  // namespace hazegen::cli

int main(int argc, char** argv) {
  using namespace hazegen::cli;
  try {
    keep_freed_memory();
    watch_signals();
    hazegen::silence_ffmpeg_log();
    dispatch(Arguments({argv, argv + argc}));
    return 0;
  } catch (const hazegen::Cancelled& error) {
    return fail(kExitInterrupted, error.what());
  } catch (const hazegen::UsageError& error) {
    return fail(kExitBadUsage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kExitFailed, "out of memory");
  } catch (const std::exception& error) {
    return fail(kExitFailed, error.what());
  }
}
