#include "media/read/truncation.h"

#include "hazegen/error.h"

namespace hazegen::av {
namespace {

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

}  // namespace

bool is_cut_short(AVCodecID codec, std::string_view picture) {
  if (codec == AV_CODEC_ID_MJPEG) return !has_jpeg_end(picture);
  return codec == AV_CODEC_ID_PNG && picture.rfind("IEND") == std::string_view::npos;
}

void throw_cut_short(const std::string& failure) {
  throw Error(failure + ": the file is truncated");
}

}  // namespace hazegen::av
