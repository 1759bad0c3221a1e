// A still picture's file as a packet, with what FFmpeg's decoders would miss or get wrong put
// right.
#pragma once

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// All of a picture file from its start, as a packet for `codec`. Throws Error for a file that is
/// cut short, or that would decode to a wrong picture.
Packet read_picture(const FileIo& io, AVCodecID codec);

/// Whether such a packet's frame has its colours multiplied by its alpha.
bool is_premultiplied(const AVFrame& frame);

}  // namespace hazegen::av
