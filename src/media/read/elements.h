// The outer syntax of container files: elements, each with a header that gives its length. FFmpeg
// skips what it cannot parse without telling its caller, so damage is found by following these.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen::av {

struct FileBytes {
  std::int64_t size = 0;
  /// Gives fewer than `count` bytes at the end, and where those of a pipe are gone.
  std::function<std::string(std::int64_t offset, size_t count)> read;
};

/// `bytes` outlives the result.
FileBytes file_in_memory(std::string_view bytes);

/// Of up to 8 bytes.
std::uint64_t big_endian(std::string_view bytes);

struct Element {
  enum class Role {
    kData,
    kContainer,  ///< Its body is more elements, among them the frames.
    kIndex,      ///< It comes after the frames.
  };

  std::uint64_t id = 0;
  std::int64_t body = 0;
  std::int64_t end = 0;  ///< The same as `body` where a recorder has not yet filled in the length.
  Role role = Role::kData;
};

/// The element at an offset, or nothing if these bytes cannot begin one. It may pass the file's
/// end.
using ElementReader = std::function<std::optional<Element>(const FileBytes&, std::int64_t)>;

std::optional<Element> read_avi_chunk(const FileBytes& file, std::int64_t at);
std::optional<Element> read_mp4_box(const FileBytes& file, std::int64_t at);
std::optional<Element> read_flv_tag(const FileBytes& file, std::int64_t at);
/// Any EBML element.
std::optional<Element> read_ebml_element(const FileBytes& file, std::int64_t at);
/// Only those that Matroska has among its frames and around them.
std::optional<Element> read_matroska_element(const FileBytes& file, std::int64_t at);
std::optional<Element> read_ogg_page(const FileBytes& file, std::int64_t at);
ElementReader asf_reader(std::int64_t packet_size);
ElementReader mpeg_ts_reader(std::int64_t packet_size);

/// Whether the last packet of the transport stream that has the id of the one at `from` is full.
/// The last packet of a frame is padded, unless the frame happens to fill it.
bool ends_in_full_packet(const FileBytes& file, std::int64_t packet_size, std::int64_t from);

/// The first child that has this id, starting at `from`.
std::optional<Element> find_child(const FileBytes& file, const ElementReader& read,
                                  const Element& parent, std::uint64_t id, std::int64_t from = 0);
/// The element that each id in turn leads to, from the top of the file or from `parent`.
std::optional<Element> find_path(const FileBytes& file, const ElementReader& read,
                                 std::initializer_list<std::uint64_t> ids,
                                 std::optional<Element> parent = {});

/// Where following elements from one to the next, and into containers, came to a stop.
struct Walk {
  enum class Result { kWhole, kCut, kBroken };
  Result result = Result::kWhole;
  std::int64_t at = 0;
};

/// Stops at the element that holds the byte at `target`.
Walk walk_to(const FileBytes& file, const ElementReader& read, std::int64_t from,
             std::int64_t target);
/// Stops at the file's end, or at an index.
Walk walk_to_end(const FileBytes& file, const ElementReader& read, std::int64_t from);
/// Whether the file's outermost container says that it is longer than the file.
bool states_more_bytes(const FileBytes& file, const ElementReader& read);

struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

/// The stretches of a fragmented MP4 that hold no readable fragment, in order. Empty for any other
/// file.
std::vector<ByteRange> lost_fragments(const FileBytes& file);

}  // namespace hazegen::av
