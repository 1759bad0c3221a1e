#include "media/read/truncation.h"

#include <algorithm>
#include <span>

#include "hazegen/error.h"

namespace hazegen::av {
namespace {

using namespace std::string_view_literals;

size_t byte_at(std::string_view bytes, size_t at) {
  return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
}

/// Walks the markers, since a thumbnail inside a segment has an end marker of its own.
bool has_jpeg_end(std::string_view bytes) {
  for (size_t at = bytes.find('\xff'); at != std::string_view::npos; at = bytes.find('\xff', at)) {
    const size_t marker = byte_at(bytes, ++at);
    if (marker == 0xd9) return true;
    const bool has_length = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd8);
    if (has_length) at += 1 + (byte_at(bytes, at + 1) << 8 | byte_at(bytes, at + 2));
  }
  return false;
}

bool index_passes_end(const AVFormatContext& format, std::int64_t size) {
  return std::ranges::any_of(std::span(format.streams, format.nb_streams), [&](AVStream* stream) {
    const int count = avformat_index_get_entries_count(stream);
    const AVIndexEntry* const last = avformat_index_get_entry(stream, count - 1);
    return last != nullptr && last->pos + last->size > size;
  });
}

std::int64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) value = value << 8 | byte_at(bytes, i);
  return static_cast<std::int64_t>(value);
}

/// A fragmented MP4 has no index of what was lost, but its last box is unfinished.
bool fragment_passes_end(const File& file) {
  std::int64_t at = 0;
  for (std::string head = file.read_at(0, 16); head.size() >= 8; head = file.read_at(at, 16)) {
    std::int64_t size = big_endian(head.substr(0, 4));
    if (size == 1) size = big_endian(head.substr(8));
    if (size < 8) return false;
    if (size > file.size() - at) return head.substr(4, 4) == "moof";
    at += size;
  }
  return false;
}

/// Past a gigabyte, an AVI file is several chunks. One written to a pipe states no sizes.
bool riff_passes_end(const File& file) {
  std::int64_t at = 0;
  for (std::string head = file.read_at(0, 8); head.starts_with("RIFF");
       head = file.read_at(at, 8)) {
    const std::int64_t size = big_endian(std::string(head.rbegin(), head.rend() - 4));
    if (size == UINT32_MAX) return false;
    at += 8 + size;
  }
  return at > file.size();
}

std::string bytes_before(const File& file, std::int64_t end, std::int64_t count) {
  return file.read_at(std::max<std::int64_t>(end - count, 0), std::min(end, count));
}

/// A GIF's last block ends in a zero, and its trailer follows. Some files go on after that.
bool has_gif_trailer(const File& file, const ReadExtent& extent) {
  return bytes_before(file, file.size(), 2) == "\0;"sv ||
         bytes_before(file, extent.bytes + 1, 3).find("\0;"sv) != std::string::npos;
}

bool ends_before_stated_duration(const AVFormatContext& format, const ReadExtent& extent) {
  if (format.duration_estimation_method != AVFMT_DURATION_FROM_STREAM) return false;
  // Headers often count a frame or two that were never written.
  return extent.seconds < 0.98 * static_cast<double>(format.duration) / AV_TIME_BASE - 0.5;
}

}  // namespace

bool is_cut_short(const AVFormatContext& format, const FileIo& io, const ReadExtent& extent) {
  const std::string_view name = format.iformat->name;
  if (name == "yuv4mpegpipe") return extent.bytes > 0 && avio_tell(format.pb) != extent.bytes;
  const File& file = io.file();
  if (!file.seekable()) return ends_before_stated_duration(format, extent);
  if (name.starts_with("mov"))
    return index_passes_end(format, file.size()) || fragment_passes_end(file);
  if (name == "avi") return riff_passes_end(file);
  if (name == "gif") return !has_gif_trailer(file, extent);
  if (name == "apng")
    return bytes_before(file, file.size(), 4096).find("IEND") == std::string::npos;
  // Matroska's demuxer notices, and says so in the log.
  return !name.starts_with("matroska") && ends_before_stated_duration(format, extent);
}

bool is_cut_short(AVCodecID codec, std::string_view picture) {
  if (codec == AV_CODEC_ID_MJPEG) return !has_jpeg_end(picture);
  return codec == AV_CODEC_ID_PNG && picture.rfind("IEND") == std::string_view::npos;
}

void throw_cut_short(const std::string& failure) {
  throw Error(failure + ": the file is truncated");
}

}  // namespace hazegen::av
