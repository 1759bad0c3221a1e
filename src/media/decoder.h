#pragma once

#include <string>

#include "media/ffmpeg.h"

namespace hazegen::av {

/// A decoder for the stream. One for pictures fails on damage instead of concealing it. Throws
/// Error, beginning with `failure`.
CodecContext open_decoder(const AVStream& stream, int threads, const std::string& failure);

}  // namespace hazegen::av
