#include <algorithm>

#include "fuzzer.h"
#include "hazegen/limits.h"
#include "media/read/elements.h"
#include "media/read/track_header.h"

namespace hazegen {
namespace {

void check_walks(const av::FileBytes& file, const av::ElementReader& read) {
  const av::Walk to_middle = av::walk_to(file, read, 0, file.size / 2);
  require(to_middle.at >= 0 && to_middle.at <= file.size / 2);
  const av::Walk to_end = av::walk_to_end(file, read, to_middle.at);
  require(to_end.at >= to_middle.at && to_end.at <= file.size);
  av::states_more_bytes(file, read);
}

void check_header(const av::TrackHeader& header) {
  require(header.roll >= -180 && header.roll <= 180 && header.display_aspect.value_or(1) > 0);
  if (!header.aperture) return;
  const auto& [left, top, size] = *header.aperture;
  require(left >= 0 && size.width >= 1 && left + size.width <= kMaxSide);
  require(top >= 0 && size.height >= 1 && top + size.height <= kMaxSide);
}

}  // namespace

// Every syntax is tried on every input, since a file's name may lie.
void fuzz(std::string_view text) {
  const av::FileBytes file{
      std::ssize(text), [text](std::int64_t offset, size_t count) {
        require(offset >= 0);
        return std::string(text.substr(std::min<size_t>(offset, text.size()), count));
      }};
  for (const av::ElementReader& read : std::initializer_list<av::ElementReader>{
           av::read_avi_chunk, av::read_mp4_box, av::read_flv_tag, av::read_matroska_element,
           av::read_ogg_page, av::asf_reader(100), av::mpeg_ts_reader(188),
           av::mpeg_ts_reader(192)}) {
    check_walks(file, read);
  }
  av::ends_in_full_packet(file, 188, 0);
  std::int64_t reached = 0;
  for (const av::ByteRange& lost : av::lost_fragments(file)) {
    require(reached <= lost.begin && lost.begin < lost.end && lost.end <= file.size);
    reached = lost.end;
  }
  for (const int track : {0, 1}) {
    check_header(av::read_mp4_track(file, track + 1));
    check_header(av::read_matroska_track(file, track));
  }
}

}  // namespace hazegen
