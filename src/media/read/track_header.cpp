#include "media/read/track_header.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hazegen::av {
namespace {

/// 0 past the file's end.
std::uint64_t number_at(const FileBytes& file, std::int64_t at, std::int64_t bytes) {
  return at + bytes <= file.size ? big_endian(file.read(at, bytes)) : 0;
}

/// Nothing for one that shows everything, or that is not inside the stored picture.
std::optional<Aperture> make_aperture(double stored_width, double stored_height, double left,
                                      double top, double width, double height) {
  const auto fits = [](double start, double length, double stored) {
    return stored >= 1 && stored <= kMaxSide && start > -1 && length >= 1 &&
           start + length < stored + 1;
  };
  if (!fits(left, width, stored_width) || !fits(top, height, stored_height)) return {};
  const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
  const Size size{whole(std::min(width, stored_width)), whole(std::min(height, stored_height))};
  const Size margin{whole(stored_width) - size.width, whole(stored_height) - size.height};
  if (margin.width == 0 && margin.height == 0) return {};
  return Aperture{std::clamp(whole(left), 0, margin.width),
                  std::clamp(whole(top), 0, margin.height), size};
}

std::optional<Element> find_mp4_track(const FileBytes& file, std::uint32_t id) {
  const auto movie = find_path(file, read_mp4_box, {big_endian("moov")});
  if (!movie) return {};
  for (std::int64_t at = 0;;) {
    const auto track = find_child(file, read_mp4_box, *movie, big_endian("trak"), at);
    if (!track) return {};
    if (const auto header = find_child(file, read_mp4_box, *track, big_endian("tkhd"))) {
      // The id follows the version, the flags and two times, which are longer in version 1.
      const std::int64_t offset = number_at(file, header->body, 1) == 1 ? 20 : 12;
      if (number_at(file, header->body + offset, 4) == id) return track;
    }
    at = track->end;
  }
}

std::optional<Element> find_matroska_video(const FileBytes& file, int earlier_tracks) {
  constexpr std::uint64_t kSegment = 0x18538067;
  constexpr std::uint64_t kTracks = 0x1654ae6b;
  constexpr std::uint64_t kTrackEntry = 0xae;
  constexpr std::uint64_t kVideo = 0xe0;
  const auto tracks = find_path(file, read_ebml_element, {kSegment, kTracks});
  if (!tracks) return {};
  for (std::int64_t at = 0;;) {
    const auto track = find_child(file, read_ebml_element, *tracks, kTrackEntry, at);
    if (!track || track->end == track->body) return {};
    const auto video = find_child(file, read_ebml_element, *track, kVideo);
    if (video && earlier_tracks-- == 0) return video;
    at = track->end;
  }
}

}  // namespace

TrackHeader read_mp4_track(const FileBytes& file, std::uint32_t id) {
  // Offsets in the bodies of the "stsd" box and of a visual sample entry.
  constexpr std::int64_t kFirstEntry = 8;
  constexpr std::int64_t kStoredSize = 24;
  constexpr std::int64_t kFirstChild = 78;
  const auto track = find_mp4_track(file, id);
  if (!track) return {};
  const auto entries = find_path(
      file, read_mp4_box,
      {big_endian("mdia"), big_endian("minf"), big_endian("stbl"), big_endian("stsd")}, track);
  const auto entry = entries ? read_mp4_box(file, entries->body + kFirstEntry) : std::nullopt;
  if (!entry) return {};
  const auto clap =
      find_child(file, read_mp4_box, *entry, big_endian("clap"), entry->body + kFirstChild);
  if (!clap) return {};

  // Four fractions: the width, the height, and the offset of the centre across and down.
  const auto fraction = [&](std::int64_t index) {
    const auto part = [&](std::int64_t offset) {
      return static_cast<std::int32_t>(number_at(file, clap->body + 8 * index + offset, 4));
    };
    return part(4) == 0 ? 0 : static_cast<double>(part(0)) / part(4);
  };
  const auto width = static_cast<double>(number_at(file, entry->body + kStoredSize, 2));
  const auto height = static_cast<double>(number_at(file, entry->body + kStoredSize + 2, 2));
  return {make_aperture(width, height, (width - fraction(0)) / 2 + fraction(2),
                        (height - fraction(1)) / 2 + fraction(3), fraction(0), fraction(1))};
}

TrackHeader read_matroska_track(const FileBytes& file, int earlier_tracks) {
  enum Id : std::uint16_t {
    kFlagInterlaced = 0x9a,
    kPixelWidth = 0xb0,
    kPixelHeight = 0xba,
    kCropBottom = 0x54aa,
    kDisplayWidth = 0x54b0,
    kDisplayHeight = 0x54ba,
    kCropTop = 0x54bb,
    kCropLeft = 0x54cc,
    kCropRight = 0x54dd,
    kProjection = 0x7670,
    kProjectionType = 0x7671,
    kPoseYaw = 0x7673,
    kPoseRoll = 0x7675,
  };
  const auto video = find_matroska_video(file, earlier_tracks);
  if (!video) return {};
  const auto bytes_of = [&](std::initializer_list<std::uint64_t> path) {
    const auto found = find_path(file, read_ebml_element, path, video);
    const bool is_number = found && found->end - found->body <= 8 && found->end <= file.size;
    return is_number ? file.read(found->body, found->end - found->body) : "";
  };
  const auto whole = [&](Id id) { return static_cast<double>(big_endian(bytes_of({id}))); };
  const auto angle = [&](Id id) -> double {
    const std::string bytes = bytes_of({kProjection, id});
    const std::uint64_t bits = big_endian(bytes);
    const double degrees = bytes.size() == 4
                               ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                               : std::bit_cast<double>(bits);
    return std::abs(degrees) <= 180 ? degrees : 0;
  };

  TrackHeader header{.is_interlaced = whole(kFlagInterlaced) == 1};
  const double width = whole(kPixelWidth);
  const double height = whole(kPixelHeight);
  header.aperture = make_aperture(width, height, whole(kCropLeft), whole(kCropTop),
                                  width - whole(kCropLeft) - whole(kCropRight),
                                  height - whole(kCropTop) - whole(kCropBottom));
  if (header.aperture && whole(kDisplayWidth) > 0 && whole(kDisplayHeight) > 0) {
    header.display_aspect = whole(kDisplayWidth) / whole(kDisplayHeight);
  }
  const bool is_flat = big_endian(bytes_of({kProjection, kProjectionType})) == 0;
  if (is_flat) {
    header.is_mirrored = std::abs(angle(kPoseYaw)) == 180;
    header.roll = angle(kPoseRoll);
  }
  return header;
}

}  // namespace hazegen::av
