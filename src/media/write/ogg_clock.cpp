#include "media/write/ogg_clock.h"

#include <algorithm>

namespace hazegen::av {

OggClock::OggClock(const AVStream& stream) : stream_(stream) {
  const AVCodecParameters& audio = *stream.codecpar;
  if (audio.codec_id == AV_CODEC_ID_VORBIS)
    vorbis_.reset(av_vorbis_parse_init(audio.extradata, audio.extradata_size));
}

void OggClock::stamp(AVPacket& packet) {
  if (vorbis_)
    packet.duration = std::max(av_vorbis_parse_frame(vorbis_.get(), packet.data, packet.size), 0);
  if (!next_pts_) {
    // The first packet primes the decoder, and may lie before the stream's start.
    const std::int64_t lead_in =
        std::max<std::int64_t>(packet.duration, stream_.codecpar->initial_padding);
    const std::int64_t start = stream_.start_time == AV_NOPTS_VALUE ? 0 : stream_.start_time;
    next_pts_ = std::max(packet.pts, start - lead_in);
  }
  packet.pts = *next_pts_;
  next_pts_ = packet.pts + packet.duration;
}

}  // namespace hazegen::av
