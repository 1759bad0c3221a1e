#include "hazegen/params.h"

namespace hazegen {

std::int64_t count_frames(const ClipParams& clip, Rate rate) {
  if (clip.frames) return *clip.frames;
  const double end = clip.start + clip.duration.value_or(kDefaultDuration);
  const std::int64_t frames = rate.first_frame_from(end) - rate.first_frame_from(clip.start);
  if (frames > 0) return frames;
  throw UsageError("no frame at --fps " + format_rate(rate) +
                   " falls between --start and the end of --duration");
}

}  // namespace hazegen
