#include "media/read/png_repair.h"

#include "media/av/png_chunks.h"

namespace hazegen {

std::optional<std::string> keyed_grey_png_with_palette(std::string_view png) {
  using namespace std::string_view_literals;
  // Offsets in the file.
  constexpr size_t kHeader = 12;
  constexpr size_t kDepth = 24;
  constexpr size_t kColourType = 25;
  constexpr size_t kAfterHeader = 33;
  constexpr size_t kKeyChunkBytes = 14;

  const size_t pixels = png.find("IDAT");
  const size_t key = png.substr(0, pixels).find("\0\0\0\2tRNS"sv, kAfterHeader);
  if (key == std::string_view::npos || key + kKeyChunkBytes > png.size()) return {};
  const int depth = static_cast<std::uint8_t>(png[kDepth]);
  if (png[kColourType] != 0 || depth < 1 || depth > 4) return {};

  std::string header(png.substr(kHeader, 17));
  header[kColourType - kHeader] = 3;
  std::string palette = "PLTE";
  std::string alphas = "tRNS";
  const int white = (1 << depth) - 1;
  for (int level = 0; level <= white; ++level) {
    palette.append(3, static_cast<char>(level * 255 / white));
    alphas += level == (png[key + 9] & white) ? '\0' : '\xff';
  }
  return std::string(png.substr(0, 8)) + png_chunk(header) +
         std::string(png.substr(kAfterHeader, key - kAfterHeader)) + png_chunk(palette) +
         png_chunk(alphas) + std::string(png.substr(key + kKeyChunkBytes));
}

}  // namespace hazegen
