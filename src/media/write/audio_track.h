#pragma once

#include <memory>

#include "media/write/carried_track.h"

namespace hazegen::av {

/// Copies the stream where the container allows, and else encodes it again. Null if FFmpeg can do
/// neither.
std::unique_ptr<CarriedTrack> add_audio_track(const TrackRoute& route);

}  // namespace hazegen::av
