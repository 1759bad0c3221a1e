#include "cli/console.h"
#include "cli/help.h"
#include "cli/json.h"
#include "cli/run.h"
#include "hazegen/engine.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::cli {

void run_info(const Arguments& arguments) {
  const Json info{{"version", version()},
                  {"target", resolve_target("auto")},
                  {"targets", available_targets()},
                  {"threads", usable_threads(0)},
                  {"codecs", available_codecs()},
                  {"media_libraries", media_library_versions()},
                  {"max_side", kMaxSide},
                  {"max_pixels", kMaxPixels},
                  {"max_seconds", static_cast<std::int64_t>(kMaxDuration)},
                  {"max_jobs", kMaxJobs}};
  if (arguments.has("json")) return print(info.dump(2) + '\n');

  for (const auto& [key, value] : info.items()) {
    std::string words;
    for (const Json& item : value) {  // A lone value iterates as itself.
      words += (item.is_string() ? item.get<std::string>() : item.dump()) + ' ';
    }
    print(help_row(key, trim(words)));
  }
}

}  // namespace hazegen::cli
