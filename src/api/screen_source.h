// A clip's input and mattes as a screen needs them: in any order, and in 8-bit sRGB.
#pragma once

#include <cstdint>
#include <deque>
#include <utility>

#include "clip/clip_source.h"
#include "hazegen/playback.h"

namespace hazegen {

/// Opens the inputs to find out. Throws UsageError or Error.
ClipExtent measure_clip(const ClipJob& job);

class ScreenSource {
 public:
  /// `extent` is the job's, and `size` that of the pictures to give. Throws UsageError or Error.
  ScreenSource(const ClipJob& job, const ClipExtent& extent, Size size);

  const PictureSpec& canvas() const { return source_.canvas(); }

  /// The views keep their pictures alive. Throws Error where an input is damaged.
  FrameInputs inputs_at(std::int64_t frame);

 private:
  const FrameInputs* find_recent(std::int64_t frame) const;
  const FrameInputs& read(std::int64_t frame);

  ClipExtent extent_;
  double lead_;  ///< How long after a frame's time its pictures are looked up.
  ClipJob job_;
  ClipSource source_;
  size_t most_recent_;
  std::deque<std::pair<std::int64_t, FrameInputs>> recent_;  ///< The oldest comes first.
};

}  // namespace hazegen
