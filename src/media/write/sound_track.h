#pragma once

#include <memory>

#include "media/write/muxer.h"

namespace hazegen::av {

/// One stream of sound on its way into a muxer. Times are in seconds from the output's start.
class SoundTrack {
 public:
  virtual ~SoundTrack() = default;

  /// Writes what lies between time 0 and `end` of a packet with the input's timestamps.
  virtual void write(AVPacket& packet, double end) = 0;
  virtual void finish(double /*end*/) {}
};

/// Copies the stream where the container allows, and else encodes it again. `start` is the input's
/// timestamp of time 0. Null if FFmpeg can do neither.
std::unique_ptr<SoundTrack> add_sound_track(const AVStream& source, double start, Muxer& muxer,
                                            const std::string& read_failure);

}  // namespace hazegen::av
