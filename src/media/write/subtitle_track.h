#pragma once

#include <memory>

#include "media/write/carried_track.h"

namespace hazegen::av {

/// Copies the stream where the container allows, and else converts it if it is text. No cue shows
/// after `end`. Null if the container cannot hold it.
std::unique_ptr<CarriedTrack> add_subtitle_track(const TrackRoute& route, double end);

}  // namespace hazegen::av
