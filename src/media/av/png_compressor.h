#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hazegen {

/// Makes one compressed PNG of strips that FFmpeg wrote as PNGs with their pixels merely stored, so
/// that a large picture is never copied whole. libdeflate takes less than half the time of FFmpeg's
/// zlib at the same level.
class PngCompressor {
 public:
  /// `height` is the whole picture's, and `level` is from 0 to 9. `more_chunks` go after the
  /// header, and outlive this.
  PngCompressor(int height, int level, std::string_view more_chunks)
      : height_(height), level_(level), more_chunks_(more_chunks) {}

  /// The next bytes of the file. Strips come from the top down.
  std::string add_strip(std::string_view stored);

 private:
  int height_;
  int level_;
  std::string_view more_chunks_;
  int rows_done_ = 0;
  std::uint32_t checksum_ = 1;  ///< Adler-32, of the filtered rows.
};

}  // namespace hazegen
