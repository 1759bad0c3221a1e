#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hazegen {

/// FFmpeg loses the transparent level of a grey PNG with fewer than 8 bits. This gives the same
/// picture with a palette, which it reads rightly, and nothing for any other file.
std::optional<std::string> keyed_grey_png_with_palette(std::string_view png);

}  // namespace hazegen
