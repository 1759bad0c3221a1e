#include "media/av/png_chunks.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "hazegen/error.h"
#include "media/av/ffmpeg.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

constexpr size_t kPngSignatureBytes = 8;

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

/// Adds the length and the checksum.
std::string png_chunk(std::string_view type_and_data) {
  std::string chunk = png_word(type_and_data.size() - 4);
  chunk.reserve(type_and_data.size() + 8);
  chunk += type_and_data;
  chunk += png_word(libdeflate_crc32(0, type_and_data.data(), type_and_data.size()));
  return chunk;
}

}  // namespace

std::vector<PngChunk> png_chunks(std::string_view file) {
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

std::string finish_png(std::string_view stored, int level, std::string_view more_chunks) {
  std::string png(stored.substr(0, kPngSignatureBytes));
  std::string pixels;
  pixels.reserve(stored.size());
  for (const PngChunk& chunk : png_chunks(stored)) {
    if (chunk.type == "IEND") png += png_chunk(deflated_pixels(pixels, level));
    if (chunk.type == "IDAT") {
      pixels += chunk.data;
    } else {
      png += chunk.whole;
    }
    if (chunk.type == "IHDR") png += more_chunks;
  }
  return png;
}

}  // namespace hazegen
