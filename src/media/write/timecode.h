#pragma once

#include <string>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// The timecode `seconds` after `timecode`, which counts frames at `rate`, for a clip at
/// `new_rate`. It stays drop-frame if that rate allows. Empty if there can be none.
std::string timecode_after(const std::string& timecode, AVRational rate, double seconds,
                           AVRational new_rate);

}  // namespace hazegen::av
