#pragma once

#include <deque>
#include <map>
#include <vector>

#include "media/read/demuxer.h"
#include "media/write/carried_track.h"
#include "media/write/ogg_clock.h"
#include "media/write/writer.h"

namespace hazegen::av {

/// Carries an input's audio, subtitles and attachments into a muxer. It reads the file apart from
/// the frames, so that nothing waits in memory for them, however the file is interleaved.
class SourceTracks {
 public:
  /// Adds streams to a muxer that has not started, and the names of the others to `left_out`.
  SourceTracks(Demuxer& input, const SourceRange& range, Muxer& muxer,
               std::vector<std::string>& left_out);

  /// Writes the packets that are due by this time of the output.
  void copy_until(double time);
  /// Writes the rest, for frames that end at this time, and tells how any track falls short.
  void finish(double end, const Notify& notify);

 private:
  struct WaitingPacket {
    Packet packet;
    double time;
    double due;
  };
  struct Track {
    TrackRoute route;
    std::unique_ptr<CarriedTrack> output;
    std::optional<OggClock> ogg_clock;
    std::int64_t next_pts = AV_NOPTS_VALUE;
    std::deque<WaitingPacket> waiting;
  };

  void add(AVStream& stream, Muxer& muxer, std::vector<std::string>& left_out);
  void read_until(double time);
  void enqueue(Track& track, Packet packet);
  void write_due(double time);

  Demuxer& input_;
  SourceRange range_;
  std::map<int, Track> tracks_;  ///< By their stream in the input.
  double frames_end_ = 0;
  double read_time_ = 0;
  bool ended_ = false;
};

}  // namespace hazegen::av
