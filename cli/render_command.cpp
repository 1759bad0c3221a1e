#include <spdlog/fmt/fmt.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/idle_flags.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "hazegen/atmosphere.h"
#include "hazegen/text.h"

namespace hazegen::cli {

std::string describe_seeing(const Params& params) {
  if (params.haze.field != Haze::kAtmosphere) return "";
  const Seeing seeing(params.atmosphere);
  return fmt::format("r0 {:.3g} cm, D/r0 {:.3g}, isoplanatic angle {:.3g} \u00b5rad",
                     seeing.r0 * 100, seeing.d_over_r0, seeing.isoplanatic_angle * 1e6);
}

ClipReport render_in_view(const Request& request) {
  const std::string seeing = describe_seeing(request.settings.params());
  if (!seeing.empty()) log_detail(seeing);
  ProgressMeter meter("frame");
  const ClipControl control{.on_progress =
                                [&](const Progress& progress) {
                                  meter.update(static_cast<double>(progress.frames_done),
                                               progress.frames_total, progress.frames_done);
                                },
                            .on_notice = log_info,
                            .stop = interruption()};
  return render_clip(request.settings, request.outputs, request.execution, control);
}

std::string summarise(const ClipReport& report) {
  return fmt::format("{} frame{} of {}x{} in {:.2f} s ({:.1f} fps, {})", report.frames,
                     report.frames == 1 ? "" : "s", report.width, report.height, report.seconds,
                     static_cast<double>(report.frames) / report.seconds, report.target);
}

std::string stage_times(const ClipReport& report) {
  return fmt::format("frames={} target={} seconds={:.4f} decode={:.4f} render={:.4f} encode={:.4f}",
                     report.frames, report.target, report.seconds, report.decode_seconds,
                     report.render_seconds, report.encode_seconds);
}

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
  const ClipReport report = render_in_view(request);
  log_info("Wrote " + summarise(report));
  if (!report.encoder.empty()) log_detail("encoder: " + report.encoder);
  log_detail(stage_times(report));
}

}  // namespace hazegen::cli
