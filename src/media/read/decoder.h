#pragma once

#include <string>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// A decoder for the stream. One for pictures reports damage, either as an error or as a frame
/// that `is_flawed`. Throws Error, beginning with `failure`.
CodecContext open_decoder(const AVStream& stream, const std::string& failure, int threads = 1);

}  // namespace hazegen::av
