#pragma once

#include <span>
#include <string>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Whether the last of these HEVC packets, which start at a keyframe, holds a whole frame. The
/// decoder reads past the end of one that is cut, so its picture depends on the bytes that follow.
bool ends_in_whole_frame(const AVStream& stream, std::span<const Packet> packets,
                         const std::string& failure);

}  // namespace hazegen::av
