#pragma once

#include <cmath>
#include <limits>
#include <string>

#include "media/write/muxer.h"

namespace hazegen::av {

inline constexpr double kNoEnd = std::numeric_limits<double>::infinity();

/// A stream of the input, and where it goes.
struct TrackRoute {
  const AVStream& source;
  double start;  ///< The input's own timestamp, in seconds, of the output's time 0.
  Muxer& muxer;
  const std::string& read_failure;

  /// The output's time of one of the source's timestamps.
  double time_of(std::int64_t ticks) const {
    return static_cast<double>(ticks) * av_q2d(source.time_base) - start;
  }
  std::int64_t to_ticks(double seconds) const {
    return std::llround(seconds / av_q2d(source.time_base));
  }
  bool codec_is_one_of(const char* names) const {
    return av_match_name(avcodec_get_name(source.codecpar->codec_id), names) != 0;
  }

  /// Gives the output's stream the source's language, title and disposition.
  AVStream& labelled(AVStream& stream) const {
    stream.disposition = source.disposition;
    for (const char* key : {"language", "title"}) {
      set_tag(stream.metadata, key, find_tag(source.metadata, key));
    }
    return stream;
  }
};

/// Audio or subtitles on their way into a muxer. Times are in seconds from the output's start.
class CarriedTrack {
 public:
  virtual ~CarriedTrack() = default;

  /// Writes what lies between time 0 and `end` of a packet with the input's timestamps.
  virtual void write(AVPacket& packet, double end) = 0;
  /// Tells it that the frames, and its own packets, have got as far as this time.
  virtual void reach(double /*time*/) {}
  virtual void finish(double /*end*/) {}
  /// How the finished track falls short of its source, to end a sentence. Empty if it does not.
  virtual std::string shortfall() const { return {}; }
};

}  // namespace hazegen::av
