// Work on the chunks of a PNG file, which FFmpeg otherwise reads and writes.
#pragma once

#include <string>
#include <string_view>

namespace hazegen {

/// Adds the length and the checksum.
std::string png_chunk(std::string_view type_and_data);

/// Compresses a PNG that FFmpeg wrote with its pixels merely stored. libdeflate takes less than
/// half the time of FFmpeg's zlib at the same `level`, from 0 to 9.
std::string deflate_png(std::string_view stored, int level);

}  // namespace hazegen
