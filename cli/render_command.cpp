#include <spdlog/fmt/fmt.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "api/settings_job.h"
#include "cli/console.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "files/output_files.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

void check_preset_is_no_output(const std::string& preset, const ClipOutputs& outputs) {
  for (const OutputFlag& output : kOutputFlags) {
    const std::string& path = outputs.*output.path;
    if (!path.empty() && destination_of(path) == destination_of(preset)) {
      throw UsageError("--save-preset and --" + std::string(output.name) + " are both " +
                       quote(path));
    }
  }
}

}  // namespace

ClipReport render_in_view(const Request& request) {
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
      kOutputFlags, [&](const OutputFlag& output) { return arguments.has(output.name); });
  if (!renders && !preset) {
    throw UsageError("--out names the file to write, as in `hazegen --out desert.mp4`; see --help");
  }
  if (request.outputs.out == kStandardStream && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("--out - writes video, and stdout is a terminal; pipe it to a player");
  }

  std::vector<std::string> existing;
  if (renders) {
    const ClipJob job = make_clip_job(request.settings, request.outputs, request.execution);
    check_clip(job);
    existing = existing_outputs(job);
  }
  if (preset) {
    preset_text_for(request.settings, *preset);
    check_preset_is_no_output(*preset, request.outputs);
    if (!is_stream(*preset) && std::filesystem::exists(destination_of(*preset))) {
      existing.push_back(*preset);
    }
  }
  if (!request.outputs.overwrite && !existing.empty()) {
    confirm_overwrite(existing);
    request.outputs.overwrite = true;
  }

  // Saved first, so that a preset that cannot be written fails before hours of rendering.
  if (preset) {
    request.settings.save_preset(*preset, request.outputs.overwrite);
    log_info("Saved " + quote(*preset));
  }
  if (!renders) return;
  const ClipReport report = render_in_view(request);
  log_info("Wrote " + summarise(report));
  if (!report.encoder.empty()) log_detail("encoder: " + report.encoder);
  log_detail(stage_times(report));
}

}  // namespace hazegen::cli
