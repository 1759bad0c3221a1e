#include "media/av/png_compressor.h"

#include <libdeflate.h>
#include <zlib.h>

#include <memory>
#include <new>
#include <vector>

#include "hazegen/error.h"
#include "media/av/ffmpeg.h"
#include "media/av/png_chunks.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

std::string png_word(size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// Adds the length and the checksum.
void append_chunk(std::string& png, std::string_view type_and_data) {
  png.reserve(png.size() + type_and_data.size() + 32);
  png += png_word(type_and_data.size() - 4);
  png += type_and_data;
  png += png_word(libdeflate_crc32(0, type_and_data.data(), type_and_data.size()));
}

std::string filtered_rows(const std::vector<PngChunk>& chunks, size_t most_bytes) {
  std::string stored;
  stored.reserve(most_bytes);
  for (const PngChunk& chunk : chunks) {
    if (chunk.type == "IDAT") stored += chunk.data;
  }
  const std::unique_ptr<libdeflate_decompressor, av::Free<libdeflate_free_decompressor>> reader(
      av::allocated(libdeflate_alloc_decompressor()));
  std::string rows(stored.size(), '\0');
  size_t size = 0;
  if (libdeflate_zlib_decompress(reader.get(), stored.data(), stored.size(), rows.data(),
                                 rows.size(), &size) != LIBDEFLATE_SUCCESS) {
    throw Error("FFmpeg compressed a PNG that it was asked to store");
  }
  rows.resize(size);
  return rows;
}

void append_deflated(std::string& bytes, const std::string& rows, int level) {
  const std::unique_ptr<libdeflate_compressor, av::Free<libdeflate_free_compressor>> writer(
      av::allocated(libdeflate_alloc_compressor(level)));
  const size_t start = bytes.size();
  const size_t room = libdeflate_deflate_compress_bound(writer.get(), rows.size());
  bytes.resize(start + room);
  bytes.resize(start + libdeflate_deflate_compress(writer.get(), rows.data(), rows.size(),
                                                   &bytes[start], room));
}

/// libdeflate writes only whole streams. This lets another follow the one from `start` on: its last
/// block, which only decoding finds, loses the bit that says so, and an empty block fills the byte.
void leave_open(std::string& bytes, size_t start) {
  // The parts of zlib's data_type.
  constexpr int kUnusedBits = 7;
  constexpr int kInLastBlock = 64;
  constexpr int kAtEndOfBlock = 128;
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, av::Free<inflateEnd>> closer(&stream);
  auto* const deflated = reinterpret_cast<Bytef*>(&bytes[start]);
  stream.next_in = deflated;
  stream.avail_in = static_cast<uInt>(bytes.size() - start);

  std::vector<Bytef> discarded(1 << 18);
  size_t block_start = 0;  // In bits, as is the end.
  size_t block_end = 0;
  for (bool is_done = false; !is_done;) {
    stream.next_out = discarded.data();
    stream.avail_out = static_cast<uInt>(discarded.size());
    if (inflate(&stream, Z_BLOCK) != Z_OK) throw Error("cannot join the strips of a PNG");
    if ((stream.data_type & kAtEndOfBlock) == 0) continue;
    block_start = std::exchange(block_end, 8 * stream.total_in - (stream.data_type & kUnusedBits));
    is_done = (stream.data_type & kInLastBlock) != 0;
  }
  deflated[block_start / 8] ^= 1U << block_start % 8;
  if (block_end % 8 == 0) return;
  // A stored block is three zero bits, zeros up to a whole byte, a length and its complement.
  deflated[block_end / 8] &= (1U << block_end % 8) - 1;
  bytes.resize(start + (block_end + 3 + 7) / 8);
  bytes.append("\0\0\xff\xff", 4);
}

}  // namespace

std::string PngCompressor::add_strip(std::string_view stored) {
  constexpr size_t kHeightOffset = 4;
  const std::vector<PngChunk> chunks = png_chunks(stored);
  const PngChunk& header = chunks.at(0);
  std::string png;
  std::string pixels = "IDAT";
  if (rows_done_ == 0) {
    png.assign(stored.data(), header.whole.data());
    append_chunk(png,
                 "IHDR" + std::string(header.data).replace(kHeightOffset, 4, png_word(height_)));
    png += more_chunks_;
    for (size_t i = 1; chunks.at(i).type != "IDAT"; ++i) png += chunks[i].whole;
    pixels += "\x78\x01";  // zlib's header, for a window of 32 KiB.
  }
  rows_done_ += static_cast<int>(AV_RB32(&header.data[kHeightOffset]));
  const bool is_last = rows_done_ == height_;

  const size_t start = pixels.size();
  {
    const std::string rows = filtered_rows(chunks, stored.size());
    checksum_ = libdeflate_adler32(checksum_, rows.data(), rows.size());
    append_deflated(pixels, rows, level_);
  }
  if (is_last) {
    pixels += png_word(checksum_);
  } else {
    leave_open(pixels, start);
  }
  append_chunk(png, pixels);
  if (is_last) append_chunk(png, "IEND");
  return png;
}

}  // namespace hazegen
