#include "media/write/audio_track.h"

#include <algorithm>
#include <optional>

#include "media/write/encoded_audio.h"

namespace hazegen::av {
namespace {

/// avformat_query_codec approves codecs that then fail, or that few players take. PCM is never
/// copied: encoding it loses nothing, cuts it at any sample and fills its gaps.
bool can_copy_audio(const TrackRoute& route) {
  const AVCodecParameters& audio = *route.source.codecpar;
  // Matroska needs AAC's header before the first packet, and a transport stream has none.
  if (audio.codec_id == AV_CODEC_ID_AAC && audio.extradata_size == 0)
    return route.muxer.is_mp4_or_mov();
  const bool is_common = route.codec_is_one_of("aac,ac3,eac3,alac,mp3");
  switch (route.muxer.container()) {
    case Container::kMp4: return is_common || route.codec_is_one_of("opus");
    case Container::kMov: return is_common;
    case Container::kWebm: return route.codec_is_one_of("opus,vorbis");
    default: return is_common || route.codec_is_one_of("opus,vorbis,flac,mp2,dts,truehd");
  }
}

class CopiedAudio : public CarriedTrack {
 public:
  explicit CopiedAudio(const TrackRoute& route)
      : route_(route), stream_(route.labelled(route.muxer.add_copy_of(route.source))) {}

  void write(AVPacket& packet, double end) override {
    if (packet.pts == AV_NOPTS_VALUE) {
      if (!next_pts_) return;
      packet.pts = *next_pts_;
    }
    next_pts_ = packet.pts + packet.duration;
    packet.pts -= route_.to_ticks(route_.start);
    if (packet.pts < earliest_pts(packet) || !is_decodable(packet)) return;
    if (last_pts_ && packet.pts <= *last_pts_) {
      // Matroska's packets may share a millisecond, as TrueHD's do. Anything else is an overlap.
      constexpr double kRounding = 0.003;
      if (route_.muxer.is_mp4_or_mov() || *last_pts_ - packet.pts > route_.to_ticks(kRounding))
        return;
      packet.pts = *last_pts_;
    }
    if (end != kNoEnd)
      packet.duration = std::min(packet.duration, route_.to_ticks(end) - packet.pts);
    if (packet.duration < 0) return;
    last_pts_ = packet.dts = packet.pts;
    route_.muxer.write(packet, stream_, route_.source.time_base);
  }

 private:
  /// A decoder needs the packet before the first that is heard. MP4 and MOV hide what comes before
  /// time 0, but Matroska would delay the whole clip instead.
  std::int64_t earliest_pts(const AVPacket& packet) const {
    if (route_.muxer.is_mp4_or_mov()) return -2 * packet.duration;
    const AVCodecParameters& audio = *route_.source.codecpar;
    return -route_.to_ticks((audio.initial_padding + 0.5) / audio.sample_rate) - 1;
  }

  bool is_decodable(const AVPacket& packet) const {
    // TrueHD can start only at a packet that has the stream's parameters.
    if (route_.codec_is_one_of("truehd")) return last_pts_ || (packet.flags & AV_PKT_FLAG_KEY) != 0;
    // AC-3 that was cut for AVI starts in mid-frame, and MP4 takes its header from the first
    // packet.
    if (route_.codec_is_one_of("ac3,eac3"))
      return packet.size >= 2 && packet.data[0] == 0x0b && packet.data[1] == 0x77;
    return true;
  }

  TrackRoute route_;
  AVStream& stream_;
  std::optional<std::int64_t> next_pts_;  ///< On the input's clock.
  std::optional<std::int64_t> last_pts_;  ///< Of the last packet written.
};

}  // namespace

std::unique_ptr<CarriedTrack> add_audio_track(const TrackRoute& route) {
  const AVCodecParameters& audio = *route.source.codecpar;
  if (audio.sample_rate <= 0 || audio.ch_layout.nb_channels <= 0) return nullptr;
  return can_copy_audio(route) ? std::make_unique<CopiedAudio>(route) : add_encoded_audio(route);
}

}  // namespace hazegen::av
