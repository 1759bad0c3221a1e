#include "media/read/tiff_tags.h"

namespace hazegen {

std::map<TiffTag, int> tiff_tags(std::string_view bytes) {
  using namespace std::string_view_literals;
  const bool is_big_endian = bytes.starts_with("MM\0*"sv);
  if (!is_big_endian && !bytes.starts_with("II*\0"sv)) return {};
  const auto number_at = [&](size_t at, size_t length) {
    size_t value = 0;
    for (size_t i = 0; i < length && at + length <= bytes.size(); ++i) {
      value =
          value << 8 | static_cast<std::uint8_t>(bytes[at + (is_big_endian ? i : length - 1 - i)]);
    }
    return value;
  };

  // An entry holds a tag, a type, a count, and then up to four bytes of values or their offset.
  constexpr size_t kEntryBytes = 12;
  constexpr size_t kShortType = 3;
  const size_t directory = number_at(4, 4);
  std::map<TiffTag, int> tags;
  for (size_t i = 0; i < number_at(directory, 2); ++i) {
    const size_t entry = directory + 2 + i * kEntryBytes;
    const size_t values = number_at(entry + 4, 4) > 2 ? number_at(entry + 8, 4) : entry + 8;
    tags[static_cast<TiffTag>(number_at(entry, 2))] =
        number_at(entry + 2, 2) == kShortType ? static_cast<int>(number_at(values, 2)) : 0;
  }
  return tags;
}

}  // namespace hazegen
