#pragma once

#include <deque>
#include <map>

#include "media/read/demuxer.h"
#include "media/write/sound_track.h"
#include "media/write/writer.h"

namespace hazegen::av {

/// Carries every sound track of an input into a muxer. It reads the file apart from the frames,
/// so that no sound waits in memory for them, however the file is interleaved.
class Sound {
 public:
  /// Adds its streams to a muxer that has not started.
  Sound(const SoundSource& source, Muxer& muxer, const Notify& notify, const std::stop_token& stop);

  /// Writes the packets that are over by this time of the output.
  void copy_until(double time);
  /// Writes the rest, for frames that end at this time.
  void finish(double end);

 private:
  struct Track {
    std::unique_ptr<SoundTrack> output;
    std::int64_t next_pts = AV_NOPTS_VALUE;
    std::deque<Packet> waiting;
  };

  void read_until(double time);
  double time_of(const AVPacket& packet, std::int64_t ticks) const;

  SoundSource source_;
  Demuxer demuxer_;
  std::map<int, Track> tracks_;  ///< By their stream in the input.
  double read_time_ = 0;
  bool ended_ = false;
};

}  // namespace hazegen::av
