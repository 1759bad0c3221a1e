#include "media/read/elements.h"

#include <algorithm>
#include <array>
#include <bit>

namespace hazegen::av {
namespace {

using namespace std::string_view_literals;
using Role = Element::Role;

/// The longest header, which is ASF's.
constexpr size_t kHeaderBytes = 24;

std::string header_at(const FileBytes& file, std::int64_t at) {
  std::string header = at < file.size ? file.read(at, kHeaderBytes) : "";
  header.resize(kHeaderBytes);
  return header;
}

std::uint64_t little_endian(std::string_view bytes) {
  return big_endian(std::string(bytes.rbegin(), bytes.rend()));
}

/// No file is this long, and sums of such lengths do not overflow.
std::int64_t as_length(std::uint64_t stated) {
  return static_cast<std::int64_t>(std::min(stated, std::uint64_t{1} << 60));
}

bool is_four_character_code(std::string_view name) {
  return std::ranges::all_of(name, [](char letter) {
    const char lower = static_cast<char>(letter | 0x20);
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == ' ' ||
           letter == '_';
  });
}

/// EBML gives the length of a number by the zero bits that lead it.
size_t ebml_number_length(char first) {
  return std::countl_zero(static_cast<unsigned char>(first)) + 1;
}

/// Where the next "moof" box with its "mfhd" begins, or the file's end.
std::int64_t next_fragment(const FileBytes& file, std::int64_t after) {
  constexpr std::string_view kSignature = "moof\0\0\0\x10mfhd"sv;
  constexpr std::int64_t kLengthBytes = 4;
  constexpr std::int64_t kBlock = 1 << 16;
  for (std::int64_t at = after + 1 + kLengthBytes; at < file.size; at += kBlock) {
    const size_t found = file.read(at, kBlock + kSignature.size()).find(kSignature);
    if (found != std::string::npos) return at + static_cast<std::int64_t>(found) - kLengthBytes;
  }
  return file.size;
}

}  // namespace

FileBytes file_in_memory(std::string_view bytes) {
  return {std::ssize(bytes), [bytes](std::int64_t offset, size_t count) {
            return std::string(bytes.substr(std::min<size_t>(offset, bytes.size()), count));
          }};
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

std::optional<Element> read_avi_chunk(const FileBytes& file, std::int64_t at) {
  const std::string header = header_at(file, at);
  const std::string name = header.substr(0, 4);
  if (!is_four_character_code(name)) return {};
  const std::int64_t length = as_length(little_endian(header.substr(4, 4)));
  if (name == "RIFF" || name == "LIST") {
    const bool is_stated = length >= 4 && length != UINT32_MAX;
    return Element{big_endian(name), at + 12, at + 8 + (is_stated ? length : 4), Role::kContainer};
  }
  return Element{big_endian(name), at + 8, at + 8 + length + length % 2,
                 name == "idx1" ? Role::kIndex : Role::kData};
}

std::optional<Element> read_mp4_box(const FileBytes& file, std::int64_t at) {
  const std::string header = header_at(file, at);
  const std::string name = header.substr(4, 4);
  std::int64_t length = as_length(big_endian(header.substr(0, 4)));
  const std::int64_t body = at + (length == 1 ? 16 : 8);
  if (length == 1) {
    length = as_length(big_endian(header.substr(8, 8)));
  } else if (length == 0) {
    length = file.size - at;
  }
  if (!is_four_character_code(name) || at + length < body) return {};
  Element box{big_endian(name), body, at + length};
  if (name == "moof" || name == "traf") box.role = Role::kContainer;
  if (name == "mfra") box.role = Role::kIndex;
  return box;
}

std::optional<Element> read_flv_tag(const FileBytes& file, std::int64_t at) {
  constexpr std::int64_t kTagHeader = 11;
  constexpr std::int64_t kTrailer = 4;
  constexpr std::array<std::uint64_t, 3> kAudioVideoAndScript{8, 9, 18};
  const std::string header = header_at(file, at);
  if (header.starts_with("FLV")) {
    const std::int64_t end = at + as_length(big_endian(header.substr(5, 4))) + kTrailer;
    return Element{0, end, end, Role::kContainer};
  }
  const std::uint64_t type = big_endian(header.substr(0, 1));
  const bool has_stream_id = big_endian(header.substr(8, 3)) != 0;
  if (std::ranges::count(kAudioVideoAndScript, type) == 0 || has_stream_id) return {};
  const std::int64_t body = at + kTagHeader;
  return Element{type, body, body + as_length(big_endian(header.substr(1, 3))) + kTrailer};
}

std::optional<Element> read_ebml_element(const FileBytes& file, std::int64_t at) {
  const std::string header = header_at(file, at);
  const size_t id_bytes = ebml_number_length(header[0]);
  const size_t length_bytes = ebml_number_length(header[id_bytes]);
  if (id_bytes > 4 || length_bytes > 8) return {};
  const std::uint64_t unknown = (std::uint64_t{1} << (7 * length_bytes)) - 1;
  const std::uint64_t length = big_endian(header.substr(id_bytes, length_bytes)) & unknown;
  const std::int64_t body = at + static_cast<std::int64_t>(id_bytes + length_bytes);
  return Element{big_endian(header.substr(0, id_bytes)), body,
                 body + (length == unknown ? 0 : as_length(length))};
}

std::optional<Element> read_matroska_element(const FileBytes& file, std::int64_t at) {
  constexpr std::pair<std::uint64_t, Role> kKnown[] = {{0xa3, Role::kData},    // SimpleBlock
                                                       {0xa0, Role::kData},    // BlockGroup
                                                       {0xe7, Role::kData},    // Timestamp
                                                       {0xa7, Role::kData},    // Position
                                                       {0xab, Role::kData},    // PrevSize
                                                       {0x5854, Role::kData},  // SilentTracks
                                                       {0xec, Role::kData},    // Void
                                                       {0xbf, Role::kData},    // CRC-32
                                                       {0x1f43b675, Role::kContainer},  // Cluster
                                                       {0x18538067, Role::kContainer},  // Segment
                                                       {0x1a45dfa3, Role::kData},       // EBML
                                                       {0x1549a966, Role::kData},       // Info
                                                       {0x1654ae6b, Role::kData},       // Tracks
                                                       {0x1941a469, Role::kData},    // Attachments
                                                       {0x1043a770, Role::kData},    // Chapters
                                                       {0x1254c367, Role::kData},    // Tags
                                                       {0x114d9b74, Role::kData},    // SeekHead
                                                       {0x1c53bb6b, Role::kIndex}};  // Cues
  std::optional<Element> element = read_ebml_element(file, at);
  for (const auto& [id, role] : kKnown) {
    if (element && element->id == id) return Element{id, element->body, element->end, role};
  }
  return {};
}

std::optional<Element> read_ogg_page(const FileBytes& file, std::int64_t at) {
  constexpr std::int64_t kSegmentCount = 26;
  if (!header_at(file, at).starts_with("OggS")) return {};
  const std::int64_t count = as_length(big_endian(file.read(at + kSegmentCount, 1)));
  const std::int64_t body = at + kSegmentCount + 1 + count;
  std::int64_t end = body;
  for (const char length : file.read(body - count, count))
    end += static_cast<unsigned char>(length);
  return Element{0, body, end};
}

ElementReader mpeg_ts_reader(std::int64_t packet_size) {
  return [packet_size](const FileBytes& file, std::int64_t at) -> std::optional<Element> {
    constexpr std::int64_t kTimedPacket = 192;  // M2TS puts a time of 4 bytes first.
    constexpr std::uint64_t kIdBits = 0x1fff;
    const std::int64_t start = at + (packet_size == kTimedPacket ? 4 : 0);
    const std::string header = header_at(file, start);
    if (packet_size <= 0 || header[0] != 'G') return {};
    const bool is_padded = (header[3] & 0x20) != 0;
    return Element{big_endian(header.substr(1, 2)) & kIdBits,
                   start + 4 + (is_padded ? 1 + static_cast<unsigned char>(header[4]) : 0),
                   at + packet_size};
  };
}

bool ends_in_full_packet(const FileBytes& file, std::int64_t packet_size, std::int64_t from) {
  constexpr std::int64_t kFullPayload = 184;
  const ElementReader read = mpeg_ts_reader(packet_size);
  const std::optional<Element> first = read(file, from);
  bool is_full = false;
  for (auto packet = first; packet && packet->end <= file.size; packet = read(file, packet->end)) {
    if (packet->id == first->id) is_full = packet->end - packet->body >= kFullPayload;
  }
  return is_full;
}

ElementReader asf_reader(std::int64_t packet_size) {
  return [packet_size](const FileBytes& file, std::int64_t at) -> std::optional<Element> {
    // Objects are told apart by the start of their GUIDs.
    constexpr std::uint64_t kHeader = 0x3026b275;
    constexpr std::uint64_t kData = 0x3626b275;
    constexpr std::uint64_t kSimpleIndex = 0x90080033;
    constexpr std::uint64_t kIndex = 0xd329e2d6;
    constexpr std::int64_t kObjectHeader = 24;
    constexpr std::int64_t kDataHeader = 50;
    const std::string header = header_at(file, at);
    if (header.starts_with("\x82\0\0"sv) && packet_size > 0)
      return Element{0, at, at + packet_size};
    const std::uint64_t id = big_endian(header.substr(0, 4));
    const std::int64_t end =
        at + std::max(as_length(little_endian(header.substr(16))), kObjectHeader);
    if (id == kData) {
      return Element{id, at + kDataHeader, std::max(end, at + kDataHeader), Role::kContainer};
    }
    if (id != kHeader && id != kSimpleIndex && id != kIndex) return {};
    return Element{id, at + kObjectHeader, end, id == kHeader ? Role::kData : Role::kIndex};
  };
}

std::optional<Element> find_child(const FileBytes& file, const ElementReader& read,
                                  const Element& parent, std::uint64_t id, std::int64_t from) {
  const std::int64_t end = parent.end > parent.body ? std::min(parent.end, file.size) : file.size;
  for (std::int64_t at = std::max(from, parent.body); at < end;) {
    const std::optional<Element> child = read(file, at);
    if (!child || child->id == id) return child;
    at = child->end;
  }
  return {};
}

std::optional<Element> find_path(const FileBytes& file, const ElementReader& read,
                                 std::initializer_list<std::uint64_t> ids,
                                 std::optional<Element> parent) {
  std::optional<Element> found = parent.value_or(Element{});
  for (const std::uint64_t id : ids) {
    if (found) found = find_child(file, read, *found, id);
  }
  return found;
}

Walk walk_to(const FileBytes& file, const ElementReader& read, std::int64_t from,
             std::int64_t target) {
  for (std::int64_t at = from;;) {
    const std::optional<Element> element = read(file, at);
    if (!element) return {Walk::Result::kBroken, at};
    const std::int64_t next = element->role == Role::kContainer ? element->body : element->end;
    if (next > target) return {Walk::Result::kWhole, at};
    at = next;
  }
}

Walk walk_to_end(const FileBytes& file, const ElementReader& read, std::int64_t from) {
  std::int64_t at = from;
  while (at < file.size) {
    const std::optional<Element> element = read(file, at);
    if (!element) return {Walk::Result::kBroken, at};
    if (element->role == Role::kIndex) break;
    const std::int64_t next = element->role == Role::kContainer ? element->body : element->end;
    if (next > file.size) return {Walk::Result::kCut, at};
    at = next;
  }
  return {Walk::Result::kWhole, at};
}

bool states_more_bytes(const FileBytes& file, const ElementReader& read) {
  for (auto element = read(file, 0); element; element = read(file, element->end)) {
    const bool is_container = element->role == Role::kContainer;
    if (element->end > file.size) return is_container;
    if (is_container && element->end == element->body) break;
  }
  return false;
}

std::vector<ByteRange> lost_fragments(const FileBytes& file) {
  const auto movie = find_path(file, read_mp4_box, {big_endian("moov")});
  if (!movie || !find_child(file, read_mp4_box, *movie, big_endian("mvex"))) return {};
  std::vector<ByteRange> lost;
  std::int64_t whole_until = movie->end;  // A "moof" is of no use until its "mdat" has begun.
  bool in_fragment_header = false;
  for (std::int64_t at = movie->end; at < file.size;) {
    const std::optional<Element> box = read_mp4_box(file, at);
    if (box && box->role == Role::kIndex) break;
    const bool is_samples = box && box->id == big_endian("mdat");
    if (box && (box->end <= file.size || is_samples)) {
      in_fragment_header = !is_samples && (in_fragment_header || box->role == Role::kContainer);
      at = box->role == Role::kContainer ? box->body : box->end;
    } else {
      at = next_fragment(file, at);
      lost.push_back({whole_until, at});
      in_fragment_header = false;
    }
    if (!in_fragment_header) whole_until = at;
  }
  return lost;
}

}  // namespace hazegen::av
