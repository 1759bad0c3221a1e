#pragma once

#include <string_view>

#include "media/read/picture_file.h"

namespace hazegen {

/// The ICC profile in a BMP, PSD or JPEG 2000 file, which FFmpeg's decoders skip. Empty if there is
/// none.
std::string_view embedded_profile(const PictureFile& file);

}  // namespace hazegen
