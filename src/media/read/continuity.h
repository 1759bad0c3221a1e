#pragma once

#include <map>
#include <optional>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Broadcast streams restart their clocks, and so do files joined end to end. This moves what
/// follows such a jump so that the video plays on, and moves the other streams with it.
class Continuity {
 public:
  /// Takes every packet of the file, in order. Returns false for one that follows a hole, where the
  /// bytes leap as the clock does, and which is left open.
  bool close_jumps(AVPacket& packet, AVFormatContext& format);

 private:
  /// Times are in seconds.
  struct Clock {
    std::optional<double> due;  ///< The stored time at which the next packet should come.
    double offset = 0;          ///< What is added to stored times.
    int jumps = 0;
    bool is_adrift = false;     ///< It has jumped, and waits for the video to do so.
    int leader_jumps = 0;       ///< The video's jumps that it has followed.
    std::int64_t position = 0;  ///< Of its last packet in the file.
  };

  bool advance(Clock& clock, double time, double duration, std::int64_t position);

  std::map<int, Clock> clocks_;
  std::optional<double> earliest_;
  double latest_ = 0;  ///< The latest end of any packet, once moved.
};

}  // namespace hazegen::av
