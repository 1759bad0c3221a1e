// The chunks of a PNG file.
#pragma once

#include <string_view>
#include <vector>

namespace hazegen {

struct PngChunk {
  std::string_view type;
  std::string_view data;
  std::string_view whole;  ///< With its length and its checksum.
};

/// The chunks that are all there, in order, up to and including IEND.
std::vector<PngChunk> png_chunks(std::string_view file);

}  // namespace hazegen
