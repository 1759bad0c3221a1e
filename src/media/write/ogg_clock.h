#pragma once

#include <optional>

#include "media/av/ffmpeg.h"

extern "C" {
#include <libavcodec/vorbis_parser.h>
}

namespace hazegen::av {

/// Times the packets of an Ogg audio stream by counting their samples. Ogg has no gaps, and stamps
/// only the end of a page. The times that FFmpeg works back from there are seconds out when a page
/// has empty packets, and it forgets Vorbis's block size at each page.
class OggClock {
 public:
  explicit OggClock(const AVStream& stream);

  /// Takes every packet that is not empty, from the first.
  void stamp(AVPacket& packet);

 private:
  const AVStream& stream_;
  std::unique_ptr<AVVorbisParseContext, Free<av_vorbis_parse_free>> vorbis_;
  std::optional<std::int64_t> next_pts_;
};

}  // namespace hazegen::av
