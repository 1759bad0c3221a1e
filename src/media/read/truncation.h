// Signs of a cut-off file that FFmpeg passes over, since it takes any end for the end.
#pragma once

#include <cstdint>
#include <string_view>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// How far a demuxer got.
struct ReadExtent {
  std::int64_t bytes = 0;  ///< The end of the last packet in the file.
  double seconds = 0;      ///< The latest end of a packet of any stream.
};

/// Whether a file that was read to its end has lost its tail.
bool is_cut_short(const AVFormatContext& format, const FileIo& io, const ReadExtent& extent);

/// The same for the bytes of one picture file.
bool is_cut_short(AVCodecID codec, std::string_view picture);

/// Throws Error, beginning with `failure`.
[[noreturn]] void throw_cut_short(const std::string& failure);

}  // namespace hazegen::av
