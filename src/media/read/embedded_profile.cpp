#include "media/read/embedded_profile.h"

#include <algorithm>

#include "media/read/elements.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

/// As substr, but empty past the end.
std::string_view bytes_from(std::string_view bytes, size_t offset,
                            size_t count = std::string_view::npos) {
  return bytes.substr(std::min(offset, bytes.size()), count);
}

/// 0 past the end.
size_t big_endian_32(std::string_view bytes, size_t offset) {
  return offset + 4 <= bytes.size() ? AV_RB32(bytes.data() + offset) : 0;
}

/// Only version 5 of the header, of 124 bytes, has a profile.
std::string_view bmp_profile(std::string_view file) {
  const std::string_view header = bytes_from(file, 14);
  if (header.size() < 124 || AV_RL32(header.data()) != 124 || header.substr(56, 4) != "DEBM")
    return {};
  return bytes_from(header, AV_RL32(header.data() + 112), AV_RL32(header.data() + 116));
}

/// Image resources follow the header and the palette. Each has a number, a name and its data, and
/// the last two are padded to even lengths.
std::string_view psd_profile(std::string_view file) {
  constexpr int kProfileResource = 1039;
  const size_t section = 30 + big_endian_32(file, 26);
  std::string_view rest = bytes_from(file, section + 4, big_endian_32(file, section));
  while (rest.size() >= 12) {
    const size_t data = 12 + (AV_RB8(rest.data() + 6) & ~1U);
    const size_t size = big_endian_32(rest, data - 4);
    if (AV_RB16(rest.data() + 4) == kProfileResource) return bytes_from(rest, data, size);
    rest = bytes_from(rest, data + size + size % 2);
  }
  return {};
}

/// JPEG 2000 has MP4's boxes. In "colr", method 1 names a colour space by its number, and the
/// others hold a profile.
std::string_view jp2_profile(std::string_view file) {
  const auto box = av::find_path(av::file_in_memory(file), av::read_mp4_box,
                                 {av::big_endian("jp2h"), av::big_endian("colr")});
  if (!box) return {};
  const std::string_view colours = bytes_from(file, box->body, box->end - box->body);
  return colours.starts_with('\1') ? std::string_view() : bytes_from(colours, 3);
}

}  // namespace

std::string_view embedded_profile(const PictureFile& file) {
  switch (file.codec) {
    case AV_CODEC_ID_BMP: return bmp_profile(file.bytes);
    case AV_CODEC_ID_PSD: return psd_profile(file.bytes);
    case AV_CODEC_ID_JPEG2000: return jp2_profile(file.bytes);
    default: return {};
  }
}

}  // namespace hazegen
