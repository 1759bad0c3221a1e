#include "media/av/png_chunks.h"

#include <algorithm>

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {

std::vector<PngChunk> png_chunks(std::string_view file) {
  constexpr size_t kPngSignatureBytes = 8;
  constexpr size_t kFramingBytes = 12;
  std::vector<PngChunk> chunks;
  file.remove_prefix(std::min(kPngSignatureBytes, file.size()));
  while (file.size() >= kFramingBytes && (chunks.empty() || chunks.back().type != "IEND")) {
    const size_t length = AV_RB32(file.data());
    if (length > file.size() - kFramingBytes) break;
    chunks.push_back(
        {file.substr(4, 4), file.substr(8, length), file.substr(0, length + kFramingBytes)});
    file.remove_prefix(length + kFramingBytes);
  }
  return chunks;
}

}  // namespace hazegen
