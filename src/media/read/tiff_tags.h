#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace hazegen {

enum class TiffTag : std::uint16_t {
  kBitsPerSample = 258,
  kCompression = 259,
  kColourModel = 262,
  kOrientation = 274,
  kTileWidth = 322,
  kAlphaKind = 338,
  kDngVersion = 50706,
};

/// The tags of the first picture in a TIFF file or an EXIF block, each with its first value if
/// that is a 16-bit number, and else 0. Empty for other bytes.
std::map<TiffTag, int> tiff_tags(std::string_view bytes);

}  // namespace hazegen
