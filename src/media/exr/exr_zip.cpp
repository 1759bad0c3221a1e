#include "media/exr/exr_zip.h"

#include <ImfChannelList.h>
#include <ImfMultiPartOutputFile.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <new>

namespace hazegen {
namespace {

static_assert(std::endian::native == std::endian::little, "EXR files are little-endian");

constexpr int kZipChunkRows = 16;

/// All that comes before the chunks. It ends in a table of their offsets, which are all 0.
std::string exr_preamble(const Imf::Header& header) {
  Imf::StdOSStream stream;
  { const Imf::MultiPartOutputFile file(stream, &header, 1); }
  return stream.str();
}

/// Appends one row of each channel, in the order of their names.
void append_scan_line(const Imf::Header& header, const std::map<std::string, ExrWindow>& samples,
                      int y, std::string& lines) {
  const size_t width = size_of(header.dataWindow()).width;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    const size_t bytes = width * (channel.channel().type == Imf::HALF ? 2 : 4);
    if (const auto found = samples.find(channel.name()); found != samples.end()) {
      lines.append(found->second.picture.planes[0].row<char>(y), bytes);
    } else {
      lines.append(bytes, '\0');
    }
  }
}

/// What the format deflates: the even bytes and then the odd ones, each as its difference from the
/// one before, plus 128.
void predict_bytes(std::string_view lines, std::string& differences) {
  differences.resize(lines.size());
  const size_t half = lines.size() / 2;
  const char* const in = lines.data();
  char* const even = differences.data();
  char* const odd = even + half;
  const auto difference = [](char a, char b) { return static_cast<char>(a - b + 128); };
  even[0] = in[0];
  odd[0] = difference(in[1], in[2 * half - 2]);
  for (size_t i = 1; i < half; ++i) {
    const char even_step = difference(in[2 * i], in[2 * i - 2]);
    const char odd_step = difference(in[2 * i + 1], in[2 * i - 1]);
    even[i] = even_step;
    odd[i] = odd_step;
  }
}

}  // namespace

bool is_plain_zip(const Imf::Header& header) {
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1) return false;
  }
  return header.compression() == Imf::ZIP_COMPRESSION && header.lineOrder() == Imf::INCREASING_Y;
}

std::string zipped_exr(const Imf::Header& header, const std::map<std::string, ExrWindow>& samples) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(header.zipCompressionLevel()), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();

  const int height = size_of(header.dataWindow()).height;
  const size_t chunks = (height + kZipChunkRows - 1) / kZipChunkRows;
  std::string file = exr_preamble(header);
  const size_t table = file.size() - chunks * sizeof(std::uint64_t);
  std::string lines;
  std::string differences;
  std::string deflated;
  for (size_t chunk = 0; chunk < chunks; ++chunk) {
    const int top = static_cast<int>(chunk) * kZipChunkRows;
    lines.clear();
    for (int y = top; y < std::min(top + kZipChunkRows, height); ++y) {
      append_scan_line(header, samples, y, lines);
    }
    predict_bytes(lines, differences);
    // A chunk that would not shrink is stored as it is, which readers tell by its size.
    deflated.resize(lines.size() - 1);
    const size_t size = libdeflate_zlib_compress(compressor.get(), differences.data(), lines.size(),
                                                 deflated.data(), deflated.size());
    const std::string_view data = size == 0 ? lines : std::string_view(deflated.data(), size);

    const std::uint64_t offset = file.size();
    std::memcpy(&file[table + chunk * sizeof offset], &offset, sizeof offset);
    const std::array<std::int32_t, 2> leader{header.dataWindow().min.y + top,
                                             static_cast<std::int32_t>(data.size())};
    file.append(reinterpret_cast<const char*>(leader.data()), sizeof leader);
    file += data;
  }
  return file;
}

}  // namespace hazegen
