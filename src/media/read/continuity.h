#pragma once

#include <map>
#include <optional>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Broadcast streams restart their clocks, and so do files joined end to end. This moves what
/// follows such a jump so that the video plays on, and moves the other streams with it.
class Continuity {
 public:
  /// Takes every packet of the file, in order.
  void close_jumps(AVPacket& packet, AVFormatContext& format);
  /// Whether a stream has had both a corrupt packet and a gap. The first alone also marks a join.
  bool lost_data(int stream) const;

 private:
  /// Times are in seconds.
  struct Clock {
    std::optional<double> due;  ///< The stored time at which the next packet should come.
    double offset = 0;          ///< What is added to stored times.
    int jumps = 0;
    bool is_adrift = false;  ///< It has jumped, and waits for the video to do so.
    int leader_jumps = 0;    ///< The video's jumps that it has followed.
    bool had_gap = false;
    bool had_corrupt_packet = false;
  };

  void advance(Clock& clock, double time, double duration);

  std::map<int, Clock> clocks_;
  double latest_ = 0;  ///< The latest end of any packet, once moved.
};

}  // namespace hazegen::av
