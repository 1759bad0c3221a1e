// Decoders fill in the macroblocks that damage took from a frame, and set a flag on it. Frame
// threads lose that flag when frames are reordered: always in FFmpeg 5.1, and by a race in 9.
#pragma once

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Sets up a decoder that is not yet open, so that `is_flawed` holds with any number of threads.
void expose_concealment(AVCodecContext& decoder);

/// Whether the decoder found damage in this frame.
bool is_flawed(const AVCodecContext& decoder, const AVFrame& frame);

}  // namespace hazegen::av
