#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/idle_flags.h"
#include "cli/report.h"
#include "cli/run.h"
#include "hazegen/text.h"

namespace hazegen::cli {

void run_render(const Arguments& arguments) {
  Request request = read_request(arguments);
  const std::optional<std::string> preset = arguments.last("save-preset");
  const bool renders = std::ranges::any_of(
      kOutputTable, [&](const OutputSpec& output) { return arguments.has(output.name); });
  if (!renders && !preset) {
    throw UsageError("--out names the file to write, as in `hazegen --out desert.mp4`; see --help");
  }
  if (request.outputs.out == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("--out - writes video, and stdout is a terminal; pipe it to a player");
  }

  std::vector<std::string> existing;
  if (renders) existing = check_clip(request.settings, request.outputs, request.execution);
  const bool preset_exists =
      preset && !check_preset_file(request.settings, *preset, request.outputs).empty();
  if (preset_exists) existing.push_back(*preset);
  if (!request.outputs.overwrite) {
    confirm_overwrite(existing);
    request.outputs.replaceable = std::move(existing);
  }

  note_idle_flags(arguments, request.settings);
  // Saved first, so that a preset that cannot be written fails before hours of rendering.
  if (preset) {
    request.settings.save_preset(*preset, request.outputs.overwrite || preset_exists);
    log_info("Saved " + quote(*preset));
  }
  if (!renders) return;
  const ClipReport report = render_with_progress(request);
  log_info("Wrote " + summarise(report));
  if (!report.encoder.empty()) log_detail("encoder: " + report.encoder);
  log_detail(stage_times(report));
}

}  // namespace hazegen::cli
