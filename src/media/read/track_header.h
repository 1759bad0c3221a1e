// What a container says of how to show a video track, where FFmpeg 5.1 does not pass it on.
#pragma once

#include <optional>

#include "hazegen/units.h"
#include "media/read/elements.h"
#include "picture/picture_spec.h"

namespace hazegen::av {

/// The part of the stored picture that is shown.
struct Aperture {
  int left = 0;
  int top = 0;
  Size size;
};

struct TrackHeader {
  std::optional<Aperture> aperture;
  /// The width of the shown picture over its height, where cropping changes what FFmpeg makes of
  /// it.
  std::optional<double> display_aspect;
  bool is_interlaced = false;
  bool is_mirrored = false;
  double roll = 0;  ///< In degrees anticlockwise, after mirroring.
};

/// Of the MP4 or MOV track with this id.
TrackHeader read_mp4_track(const FileBytes& file, std::uint32_t id);
/// Of the Matroska track that has this many video tracks before it.
TrackHeader read_matroska_track(const FileBytes& file, int earlier_tracks);

}  // namespace hazegen::av
