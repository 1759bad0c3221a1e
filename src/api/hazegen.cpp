#include "hazegen/hazegen.h"

#include "clip/clip_job.h"
#include "media/read/ffmpeg_log.h"

namespace hazegen {

ClipReport render_clip(const Settings& settings, const ClipOutputs& outputs,
                       const Execution& execution, const ClipControl& control) {
  return run_clip({settings, outputs, execution}, control);
}

std::vector<std::string> check_clip(const Settings& settings, const ClipOutputs& outputs,
                                    const Execution& execution) {
  const ClipJob job{settings, outputs, execution};
  check_clip(job);
  return existing_outputs(job);
}

void silence_ffmpeg_log() { take_over_ffmpeg_log(); }

}  // namespace hazegen
