// The chunks of a PNG file.
#pragma once

#include <string>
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

/// Compresses a PNG that FFmpeg wrote with its pixels merely stored, and adds `more_chunks` after
/// its header. libdeflate takes less than half the time of FFmpeg's zlib at the same `level`, from
/// 0 to 9.
std::string finish_png(std::string_view stored, int level, std::string_view more_chunks);

}  // namespace hazegen
