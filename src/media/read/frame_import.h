// From whatever a decoder gives to an upright planar picture with known colours.
#pragma once

#include "media/av/ffmpeg.h"
#include "picture/picture_spec.h"

namespace hazegen::av {

/// What `import_frame` gives for this frame.
PictureSpec describe_frame(const AVFrame& frame);

/// Loses nothing, and shares the frame's samples where they are already upright and planar.
TaggedPicture import_frame(const AVFrame& frame);

}  // namespace hazegen::av
