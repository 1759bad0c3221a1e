#pragma once

#include <string_view>

namespace hazegen {

/// YUV4MPEG2 has no field for the matrix. This extension, which other programs skip, gives its
/// H.273 code point when it is not the one that players assume for the frame's size.
inline constexpr std::string_view kY4mMatrixField = "XMATRIX=";

}  // namespace hazegen
