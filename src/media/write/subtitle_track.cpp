#include "media/write/subtitle_track.h"

#include <algorithm>
#include <span>
#include <vector>

#include "media/read/decoder.h"

namespace hazegen::av {
namespace {

bool can_copy_subtitles(const TrackRoute& route) {
  if (route.muxer.is_mp4_or_mov()) return route.source.codecpar->codec_tag == kTimedTextTag;
  return route.codec_is_one_of(
      route.muxer.container() == Container::kWebm
          ? "webvtt"
          : "webvtt,subrip,text,ass,hdmv_pgs_subtitle,dvd_subtitle,dvb_subtitle");
}

class CopiedSubtitles : public CarriedTrack {
 public:
  CopiedSubtitles(const TrackRoute& route, double end)
      : route_(route), end_(end), stream_(route.labelled(route.muxer.add_copy_of(route.source))) {}

  void write(AVPacket& packet, double /*end*/) override {
    if (packet.pts == AV_NOPTS_VALUE) return;
    const double from = route_.time_of(packet.pts);
    const double until = std::min(route_.time_of(packet.pts + packet.duration), end_);
    // Bitmap subtitles may have no duration: a later packet clears them.
    if (from >= end_ || (from < 0 && route_.to_ticks(until) <= 0)) return;
    packet.dts = packet.pts = last_pts_ = std::max(route_.to_ticks(from), last_pts_);
    packet.duration = std::max<std::int64_t>(route_.to_ticks(until) - packet.pts, 0);
    route_.muxer.write(packet, stream_, route_.source.time_base);
  }

 private:
  TrackRoute route_;
  double end_;
  AVStream& stream_;
  std::int64_t last_pts_ = 0;
};

constexpr AVRational kMilliseconds{1, 1000};

CodecContext open_subtitle_encoder(const AVCodecContext& decoder, const Muxer& muxer) {
  AVCodecID id = muxer.container() == Container::kWebm ? AV_CODEC_ID_WEBVTT : AV_CODEC_ID_SUBRIP;
  if (muxer.is_mp4_or_mov()) id = AV_CODEC_ID_MOV_TEXT;
  CodecContext encoder(allocated(avcodec_alloc_context3(avcodec_find_encoder(id))));
  encoder->time_base = kMilliseconds;
  // The styles, which every text decoder gives as the header of an ASS file.
  encoder->subtitle_header_size = decoder.subtitle_header_size;
  encoder->subtitle_header =
      static_cast<std::uint8_t*>(allocated(av_mallocz(decoder.subtitle_header_size + 1)));
  std::copy_n(decoder.subtitle_header, decoder.subtitle_header_size, encoder->subtitle_header);
  check(avcodec_open2(encoder.get(), nullptr, nullptr), muxer.failure());
  return encoder;
}

class ConvertedSubtitles : public CarriedTrack {
 public:
  ConvertedSubtitles(const TrackRoute& route, double end)
      : route_(route),
        end_(end),
        decoder_(open_decoder(route.source, route.read_failure)),
        encoder_(open_subtitle_encoder(*decoder_, route.muxer)),
        stream_(route.labelled(route.muxer.add_stream(*encoder_))) {}

  void write(AVPacket& packet, double /*end*/) override {
    AVSubtitle subtitle{};
    int has_cue = 0;
    if (avcodec_decode_subtitle2(decoder_.get(), &subtitle, &has_cue, &packet) < 0) ++lost_cues_;
    const std::unique_ptr<AVSubtitle, Free<avsubtitle_free>> owner(&subtitle);
    if (has_cue == 0 || subtitle.pts == AV_NOPTS_VALUE) return;
    const double time = static_cast<double>(subtitle.pts) / AV_TIME_BASE - route_.start;
    const std::int64_t from = to_milliseconds(time + subtitle.start_display_time / 1e3);
    const std::int64_t until = to_milliseconds(time + subtitle.end_display_time / 1e3);
    for (const AVSubtitleRect* part : std::span(subtitle.rects, subtitle.num_rects)) {
      if (part->ass) add({part->ass, until}, from);
    }
  }

  void reach(double time) override { write_cues_ended_by(to_milliseconds(time)); }

  void finish(double end) override {
    write(*make_packet(), end);  // A caption decoder holds back its last cue.
    write_cues_ended_by(INT64_MAX);
  }

  std::string shortfall() const override {
    if (lost_cues_ == 0) return {};
    return "lacks " + std::to_string(lost_cues_) + " of its cues, which cannot be converted";
  }

 private:
  struct Cue {
    std::string event;  ///< A line of an ASS file, with the text last.
    std::int64_t until;
  };

  std::int64_t to_milliseconds(double time) const {
    return std::llround(std::clamp(time, 0.0, end_) * 1e3);
  }

  /// MP4 and MOV show one cue at a time, so there, cues that overlap are shown as the lines of one.
  void add(Cue cue, std::int64_t from) {
    constexpr size_t kMostLines = 16;
    if (cue.until <= std::max(from, time_)) return;
    write_cues_ended_by(from);
    write_showing_until(from);
    if (showing_.size() == kMostLines) {
      ++lost_cues_;
      return;
    }
    showing_.push_back(std::move(cue));
    if (route_.muxer.is_mp4_or_mov()) return;
    write_showing(showing_.front().until);
    showing_.clear();
  }

  void write_cues_ended_by(std::int64_t time) {
    while (!showing_.empty()) {
      const std::int64_t next = std::ranges::min_element(showing_, {}, &Cue::until)->until;
      if (next > time) return;
      write_showing_until(next);
      std::erase_if(showing_, [&](const Cue& cue) { return cue.until == next; });
    }
  }

  void write_showing_until(std::int64_t time) {
    if (time > time_ && !showing_.empty()) write_showing(time);
    time_ = std::max(time_, time);
  }

  void write_showing(std::int64_t until) {
    constexpr int kMostBytes = 1 << 16;
    std::vector<std::string> events(showing_.size());
    std::vector<AVSubtitleRect> parts(showing_.size());
    std::vector<AVSubtitleRect*> pointers(showing_.size());
    for (size_t i = 0; i < showing_.size(); ++i) {
      events[i] = showing_[i].event + (i + 1 < showing_.size() ? "\\N" : "");
      parts[i].type = SUBTITLE_ASS;
      parts[i].ass = events[i].data();
      pointers[i] = &parts[i];
    }
    const AVSubtitle subtitle{.num_rects = static_cast<unsigned>(parts.size()),
                              .rects = pointers.data()};
    const Packet packet = make_packet();
    check(av_new_packet(packet.get(), kMostBytes), route_.muxer.failure());
    const int size = avcodec_encode_subtitle(encoder_.get(), packet->data, kMostBytes, &subtitle);
    if (size < 0) ++lost_cues_;
    if (size <= 0) return;
    av_shrink_packet(packet.get(), size);
    packet->dts = packet->pts = time_;
    packet->duration = until - time_;
    route_.muxer.write(*packet, stream_, kMilliseconds);
  }

  TrackRoute route_;
  double end_;
  CodecContext decoder_;
  CodecContext encoder_;
  AVStream& stream_;
  std::vector<Cue> showing_;
  std::int64_t time_ = 0;  ///< When the next packet starts. Cues are timed in milliseconds.
  std::int64_t lost_cues_ = 0;
};

}  // namespace

std::unique_ptr<CarriedTrack> add_subtitle_track(const TrackRoute& route, double end) {
  if (can_copy_subtitles(route)) return std::make_unique<CopiedSubtitles>(route, end);
  const AVCodecID codec = route.source.codecpar->codec_id;
  if (!avcodec_find_decoder(codec) ||
      (avcodec_descriptor_get(codec)->props & AV_CODEC_PROP_TEXT_SUB) == 0) {
    return nullptr;
  }
  return std::make_unique<ConvertedSubtitles>(route, end);
}

}  // namespace hazegen::av
