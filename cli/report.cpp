#include "cli/report.h"

#include <spdlog/fmt/fmt.h>

#include "cli/console.h"
#include "cli/signals.h"
#include "hazegen/atmosphere.h"

namespace hazegen::cli {

std::string describe_seeing(const Params& params) {
  if (params.haze.field != Haze::kAtmosphere) return "";
  const Seeing seeing(params.atmosphere);
  return fmt::format("r0 {:.3g} cm, D/r0 {:.3g}, isoplanatic angle {:.3g} \u00b5rad",
                     seeing.r0 * 100, seeing.d_over_r0, seeing.isoplanatic_angle * 1e6);
}

ClipReport render_with_progress(const Request& request) {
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

}  // namespace hazegen::cli
