#include "media/still/picture_kind.h"

#include <algorithm>

namespace hazegen {

PictureKind picture_kind(std::string_view head) {
  using namespace std::string_view_literals;
  const auto has = [&](size_t offset, std::initializer_list<std::string_view> signatures) {
    const std::string_view rest = head.substr(std::min(offset, head.size()));
    return std::ranges::any_of(signatures,
                               [&](auto signature) { return rest.starts_with(signature); });
  };
  if (has(0, {"\xff\xd8\xff"}) && !has(3, {"\xf7"})) return PictureKind::kJpeg;  // Not JPEG-LS.
  if (has(0, {"\x89PNG"})) return PictureKind::kPng;
  if (has(0, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})) return PictureKind::kTiff;
  if (has(0, {"RIFF"}) && has(8, {"WEBP"})) return PictureKind::kWebp;
  if (has(0, {"v/1\x01"})) return PictureKind::kExr;
  if (has(4, {"ftyp"}) && has(8, {"avif", "heic", "heix", "heim", "heis", "mif1"})) {
    return PictureKind::kHeif;
  }
  return PictureKind::kOther;
}

}  // namespace hazegen
