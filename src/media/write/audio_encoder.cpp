#include "media/write/audio_encoder.h"

#include <algorithm>

#include "hazegen/error.h"
#include "media/write/audio_channels.h"
#include "media/write/encoder.h"

namespace hazegen::av {
namespace {

struct AudioCodec {
  const char* name;
  AVSampleFormat format;
};

/// The kinds that both MOV and Matroska hold.
constexpr AudioCodec kPcmCodecs[] = {
    {"pcm_u8", AV_SAMPLE_FMT_U8},     {"pcm_s16le", AV_SAMPLE_FMT_S16},
    {"pcm_s16be", AV_SAMPLE_FMT_S16}, {"pcm_s24le", AV_SAMPLE_FMT_S32},
    {"pcm_s24be", AV_SAMPLE_FMT_S32}, {"pcm_s32le", AV_SAMPLE_FMT_S32},
    {"pcm_s32be", AV_SAMPLE_FMT_S32}, {"pcm_f32le", AV_SAMPLE_FMT_FLT}};

AudioCodec choose_audio_codec(const TrackRoute& route) {
  constexpr AudioCodec kAac{"aac", AV_SAMPLE_FMT_FLTP};
  const Container container = route.muxer.container();
  if (container == Container::kMp4) return kAac;
  if (container == Container::kWebm) return {"libopus", AV_SAMPLE_FMT_FLT};

  for (const AudioCodec& pcm : kPcmCodecs) {
    if (route.codec_is_one_of(pcm.name)) return pcm;
  }
  if (route.codec_is_one_of("pcm_f32be,pcm_f64le,pcm_f64be"))
    return {"pcm_f32le", AV_SAMPLE_FMT_FLT};
  const AVCodecParameters& source = *route.source.codecpar;
  const int channels = source.ch_layout.nb_channels;
  if (container == Container::kMatroska && channels <= 8) return {"flac", AV_SAMPLE_FMT_S32};
  const bool is_pcm = std::string_view(avcodec_get_name(source.codec_id)).starts_with("pcm_");
  return is_pcm || channels > 2 ? AudioCodec{"pcm_s24le", AV_SAMPLE_FMT_S32} : kAac;
}

bool is_lossy_codec(AVCodecID codec) {
  return codec == AV_CODEC_ID_AAC || codec == AV_CODEC_ID_OPUS;
}

CodecContext open_audio_encoder(const TrackRoute& route) {
  const AVCodecParameters& source = *route.source.codecpar;
  const std::string& failure = route.muxer.failure();
  const AudioCodec choice = choose_audio_codec(route);
  const AVCodec* const codec = avcodec_find_encoder_by_name(choice.name);
  if (!codec) throw Error(failure + ": this FFmpeg lacks " + choice.name + " for its audio");
  CodecContext encoder(allocated(avcodec_alloc_context3(codec)));
  encoder->sample_fmt = choice.format;
  encoder->sample_rate = source.sample_rate;
  if (is_lossy_codec(codec->id)) {
    av_channel_layout_from_mask(&encoder->ch_layout, playable_speakers(source.ch_layout));
    if (source.sample_rate != 44100 || codec->id == AV_CODEC_ID_OPUS) encoder->sample_rate = 48000;
    encoder->bit_rate = 96000 * encoder->ch_layout.nb_channels;
  } else {
    check(av_channel_layout_copy(&encoder->ch_layout, &source.ch_layout), failure);
  }
  encoder->time_base = {1, encoder->sample_rate};
  encoder->log_level_offset = 1;  // AAC would log its mean quality when it is closed.
  if (route.muxer.needs_global_header()) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(encoder.get(), codec, nullptr), failure);
  return encoder;
}

}  // namespace

AudioEncoder::AudioEncoder(const TrackRoute& route)
    : muxer_(route.muxer),
      encoder_(open_audio_encoder(route)),
      stream_(route.labelled(muxer_.add_stream(*encoder_))) {}

bool AudioEncoder::is_lossy() const { return is_lossy_codec(encoder_->codec_id); }

void AudioEncoder::append(const AVFrame* frame, std::int64_t first, std::int64_t count) {
  constexpr int kPcmPacketSamples = 1024;
  const int size = encoder_->frame_size > 0 ? encoder_->frame_size : kPcmPacketSamples;
  const int channels = encoder_->ch_layout.nb_channels;
  for (const std::int64_t end = first + count; first < end;) {
    const auto filled = static_cast<int>(samples_ % size);
    if (filled == 0) {
      filling_ = make_frame();
      filling_->pts = samples_;
      filling_->format = encoder_->sample_fmt;
      filling_->nb_samples = size;
      check(av_channel_layout_copy(&filling_->ch_layout, &encoder_->ch_layout), muxer_.failure());
      check(av_frame_get_buffer(filling_.get(), 0), muxer_.failure());
    }
    const auto run = static_cast<int>(std::min<std::int64_t>(end - first, size - filled));
    if (frame) {
      av_samples_copy(filling_->extended_data, frame->extended_data, filled,
                      static_cast<int>(first), run, channels, encoder_->sample_fmt);
    } else {
      av_samples_set_silence(filling_->extended_data, filled, run, channels, encoder_->sample_fmt);
    }
    first += run;
    samples_ += run;
    if (filled + run == size) send(std::exchange(filling_, {}).get());
  }
}

void AudioEncoder::drain() {
  if (filling_) {
    filling_->nb_samples = static_cast<int>(samples_ - filling_->pts);
    send(filling_.get());
  }
  send(nullptr);
}

void AudioEncoder::send(const AVFrame* frame) {
  encode(*encoder_, frame, muxer_.failure(),
         [&](AVPacket& packet) { muxer_.write(packet, stream_, encoder_->time_base); });
}

}  // namespace hazegen::av
