#include "media/av/png_chunks.h"

#include <libdeflate.h>

#include <memory>

#include "hazegen/error.h"
#include "media/av/ffmpeg.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

std::string png_word(size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// An IDAT chunk's type and data, from a zlib stream of stored blocks.
std::string deflated_pixels(const std::string& stored, int level) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> reader(
      av::allocated(libdeflate_alloc_decompressor()), libdeflate_free_decompressor);
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> writer(
      av::allocated(libdeflate_alloc_compressor(level)), libdeflate_free_compressor);

  std::string rows(stored.size(), '\0');
  size_t size = 0;
  if (libdeflate_zlib_decompress(reader.get(), stored.data(), stored.size(), rows.data(),
                                 rows.size(), &size) != LIBDEFLATE_SUCCESS) {
    throw Error("FFmpeg compressed a PNG that it was asked to store");
  }
  std::string chunk = "IDAT";
  const size_t room = libdeflate_zlib_compress_bound(writer.get(), size);
  chunk.resize(4 + room);
  chunk.resize(4 + libdeflate_zlib_compress(writer.get(), rows.data(), size, &chunk[4], room));
  return chunk;
}

}  // namespace

std::string png_chunk(std::string_view type_and_data) {
  std::string chunk = png_word(type_and_data.size() - 4);
  chunk.reserve(type_and_data.size() + 8);
  chunk += type_and_data;
  chunk += png_word(libdeflate_crc32(0, type_and_data.data(), type_and_data.size()));
  return chunk;
}

std::string deflate_png(std::string_view stored, int level) {
  constexpr size_t kSignatureBytes = 8;
  std::string png(stored.substr(0, kSignatureBytes));
  std::string pixels;
  pixels.reserve(stored.size());
  for (std::string_view rest = stored.substr(kSignatureBytes); !rest.empty();) {
    const size_t length = AV_RB32(rest.data());
    const std::string_view type = rest.substr(4, 4);
    if (type == "IEND") png += png_chunk(deflated_pixels(pixels, level));
    if (type == "IDAT") {
      pixels += rest.substr(8, length);
    } else {
      png += rest.substr(0, length + 12);
    }
    rest.remove_prefix(length + 12);
  }
  return png;
}

}  // namespace hazegen
