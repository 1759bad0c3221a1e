// Signs of a cut-off file that FFmpeg passes over, since it takes any end for the end.
#pragma once

#include <cstdint>
#include <string_view>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Whether the bytes of one picture file have lost their tail.
bool is_cut_short(AVCodecID codec, std::string_view picture);

/// Throws Error, beginning with `failure`.
[[noreturn]] void throw_cut_short(const std::string& failure);

}  // namespace hazegen::av
