#pragma once

#include <memory>

#include "media/write/carried_track.h"

namespace hazegen::av {

/// Decodes the stream and encodes it for the container, as one unbroken run of samples from time 0.
/// Null if FFmpeg cannot decode or convert it.
std::unique_ptr<CarriedTrack> add_encoded_audio(const TrackRoute& route);

}  // namespace hazegen::av
