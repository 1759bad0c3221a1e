#include "media/write/sound_track.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "hazegen/error.h"
#include "media/av/filter_graph.h"
#include "media/read/decoder.h"
#include "media/write/encoder.h"

namespace hazegen::av {
namespace {

// avformat_query_codec approves codecs that then fail, or that few players take.
bool can_copy(const AVCodecParameters& sound, Container container) {
  const auto is_one_of = [&](const char* names) {
    return av_match_name(avcodec_get_name(sound.codec_id), names) != 0;
  };
  const bool is_common = is_one_of("aac,ac3,eac3,alac,mp3");
  const bool is_pcm =
      is_one_of("pcm_u8,pcm_s16le,pcm_s16be,pcm_s24le,pcm_s24be,pcm_s32le,pcm_f32le");
  switch (container) {
    case Container::kMp4: return is_common || is_one_of("opus");
    case Container::kMov: return is_common || is_pcm;
    case Container::kWebm: return is_one_of("opus,vorbis");
    default: return is_common || is_pcm || is_one_of("opus,vorbis,flac,mp2,dts,truehd");
  }
}

void copy_labels(const AVStream& from, AVStream& to) {
  to.disposition = from.disposition;
  for (const char* key : {"language", "title"}) {
    const AVDictionaryEntry* const label = av_dict_get(from.metadata, key, nullptr, 0);
    if (label) av_dict_set(&to.metadata, key, label->value, 0);
  }
}

/// MP4 and MOV hide what comes before time 0. Matroska would delay the whole clip instead.
bool hides_lead_in(const Muxer& muxer) {
  return muxer.container() == Container::kMp4 || muxer.container() == Container::kMov;
}

class CopiedTrack : public SoundTrack {
 public:
  CopiedTrack(const AVStream& source, double start, Muxer& muxer)
      : source_(source),
        start_(to_ticks(start)),
        muxer_(muxer),
        stream_(muxer.add_copy_of(source)) {
    copy_labels(source, stream_);
  }

  void write(AVPacket& packet, double end) override {
    const AVCodecParameters& sound = *source_.codecpar;
    packet.dts = packet.pts -= start_;
    const int sample_bytes =
        av_get_exact_bits_per_sample(sound.codec_id) / 8 * sound.ch_layout.nb_channels;
    if (sample_bytes > 0) cut_samples(packet, sample_bytes, end);
    // A decoder needs the packet before the first that is heard.
    const std::int64_t earliest =
        hides_lead_in(muxer_) && sample_bytes == 0
            ? -2 * packet.duration
            : -to_ticks((sound.initial_padding + 0.5) / sound.sample_rate) - 1;
    if (packet.size == 0 || packet.pts < earliest || !starts_as_it_should(packet)) return;
    if (!std::isinf(end)) packet.duration = std::min(packet.duration, to_ticks(end) - packet.pts);
    if (packet.duration < 0 || packet.dts <= last_dts_) return;
    last_dts_ = packet.dts;
    muxer_.write(packet, stream_, source_.time_base);
  }

 private:
  std::int64_t to_ticks(double seconds) const {
    return std::llround(seconds / av_q2d(source_.time_base));
  }

  /// Uncompressed packets can be long, and can be cut anywhere.
  void cut_samples(AVPacket& packet, int sample_bytes, double end) const {
    const double rate = source_.codecpar->sample_rate;
    const double time = static_cast<double>(packet.pts) * av_q2d(source_.time_base);
    const auto samples_before = [&, samples = packet.size / sample_bytes](double limit) {
      return static_cast<int>(std::clamp<double>(std::round((limit - time) * rate), 0, samples));
    };
    const int first = samples_before(0);
    const int count = std::max(samples_before(end) - first, 0);
    packet.data += first * sample_bytes;
    packet.size = count * sample_bytes;
    packet.dts = packet.pts = std::max<std::int64_t>(packet.pts, 0);
    packet.duration = to_ticks(count / rate);
  }

  /// AC-3 that was cut for AVI starts in mid-frame, and MP4 takes its header from the first packet.
  bool starts_as_it_should(const AVPacket& packet) const {
    const AVCodecID codec = source_.codecpar->codec_id;
    if (codec != AV_CODEC_ID_AC3 && codec != AV_CODEC_ID_EAC3) return true;
    return packet.size >= 2 && packet.data[0] == 0x0b && packet.data[1] == 0x77;
  }

  const AVStream& source_;
  std::int64_t start_;
  Muxer& muxer_;
  AVStream& stream_;
  std::int64_t last_dts_ = INT64_MIN;
};

CodecContext open_sound_encoder(const AVCodecParameters& source, const Muxer& muxer) {
  const bool is_webm = muxer.container() == Container::kWebm;
  const bool is_matroska = muxer.container() == Container::kMatroska;
  const AVCodec* const codec =
      is_webm ? avcodec_find_encoder_by_name("libopus")
              : avcodec_find_encoder(is_matroska ? AV_CODEC_ID_FLAC : AV_CODEC_ID_AAC);
  if (!codec) throw Error(muxer.failure() + ": this FFmpeg has no encoder for its sound");
  CodecContext encoder(allocated(avcodec_alloc_context3(codec)));
  const int channels = source.ch_layout.nb_channels;
  // Every encoder takes mono, stereo, 5.1 and 7.1.
  av_channel_layout_default(&encoder->ch_layout,
                            channels <= 2 ? channels : (channels <= 6 ? 6 : 8));
  if (encoder->ch_layout.nb_channels == 6) encoder->ch_layout.u.mask = AV_CH_LAYOUT_5POINT1_BACK;
  encoder->sample_rate = source.sample_rate == 44100 && !is_webm ? 44100 : 48000;
  encoder->sample_fmt = is_webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
  if (is_matroska) encoder->sample_fmt = AV_SAMPLE_FMT_S32;
  encoder->bit_rate = 96000 * encoder->ch_layout.nb_channels;
  encoder->time_base = {1, encoder->sample_rate};
  if (muxer.needs_global_header()) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(encoder.get(), codec, nullptr), muxer.failure());
  return encoder;
}

class EncodedTrack : public SoundTrack {
 public:
  EncodedTrack(const AVStream& source, double start, Muxer& muxer, const std::string& read_failure)
      : start_(start),
        muxer_(muxer),
        decoder_(open_decoder(source, read_failure)),
        encoder_(open_sound_encoder(*source.codecpar, muxer)),
        stream_(muxer.add_stream(*encoder_)) {
    copy_labels(source, stream_);
  }

  void write(AVPacket& packet, double end) override { decode(&packet, end); }

  void finish(double end) override {
    decode(nullptr, end);
    if (resampler_) resample(nullptr, end);
    send(nullptr);
  }

 private:
  // A packet that does not decode becomes silence, as in a player. Real files have them at cuts.
  void decode(const AVPacket* packet, double end) {
    if (avcodec_send_packet(decoder_.get(), packet) < 0) return;
    const Frame frame = make_frame();
    while (avcodec_receive_frame(decoder_.get(), frame.get()) >= 0) {
      if (frame->best_effort_timestamp == AV_NOPTS_VALUE) continue;
      const double time =
          static_cast<double>(frame->best_effort_timestamp) * av_q2d(decoder_->pkt_timebase);
      frame->pts = std::llround((time - start_) * encoder_->sample_rate);
      if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
        av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
      }
      if (source_description(*frame) != resampler_input_) open_resampler(*frame, end);
      resample(frame.get(), end);
    }
  }

  void open_resampler(const AVFrame& frame, double end) {
    if (resampler_) resample(nullptr, end);
    // Gaps are filled with silence, and what lies before the next sample due is dropped.
    resampler_ = FilterGraph(
        "atrim=start=0,aresample=" + std::to_string(encoder_->sample_rate) +
            ":async=1:min_hard_comp=0.01:first_pts=" +
            std::to_string(samples_written_ * frame.sample_rate / encoder_->sample_rate) +
            ",aformat=sample_fmts=" + av_get_sample_fmt_name(encoder_->sample_fmt) +
            ":channel_layouts=" + layout_name(encoder_->ch_layout) +
            ",asetnsamples=" + std::to_string(encoder_->frame_size),
        {&frame}, encoder_->time_base);
    resampler_input_ = source_description(frame);
  }

  void resample(const AVFrame* frame, double end) {
    FilterGraph& graph = resampler_.value();
    graph.push(frame);
    while (const Frame ready = graph.pull()) {
      const double left =
          std::round(end * encoder_->sample_rate) - static_cast<double>(samples_written_);
      ready->nb_samples = static_cast<int>(std::min<double>(ready->nb_samples, left));
      if (ready->nb_samples <= 0) continue;
      ready->pts = samples_written_;
      samples_written_ += ready->nb_samples;
      send(ready.get());
    }
  }

  void send(const AVFrame* frame) {
    encode(*encoder_, frame, muxer_.failure(),
           [&](AVPacket& packet) { muxer_.write(packet, stream_, encoder_->time_base); });
  }

  double start_;
  Muxer& muxer_;
  CodecContext decoder_;
  CodecContext encoder_;
  AVStream& stream_;
  std::optional<FilterGraph> resampler_;
  std::string resampler_input_;
  std::int64_t samples_written_ = 0;
};

}  // namespace

std::unique_ptr<SoundTrack> add_sound_track(const AVStream& source, double start, Muxer& muxer,
                                            const std::string& read_failure) {
  const AVCodecParameters& sound = *source.codecpar;
  if (sound.sample_rate <= 0 || sound.ch_layout.nb_channels <= 0) return nullptr;
  // Matroska needs AAC's header before the first packet, and a transport stream has none.
  const bool lacks_header =
      sound.codec_id == AV_CODEC_ID_AAC && sound.extradata_size == 0 && !hides_lead_in(muxer);
  if (can_copy(sound, muxer.container()) && !lacks_header)
    return std::make_unique<CopiedTrack>(source, start, muxer);
  if (!avcodec_find_decoder(sound.codec_id)) return nullptr;
  return std::make_unique<EncodedTrack>(source, start, muxer, read_failure);
}

}  // namespace hazegen::av
