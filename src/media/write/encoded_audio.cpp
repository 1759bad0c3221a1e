#include "media/write/encoded_audio.h"

#include <algorithm>
#include <optional>

#include "media/av/filter_graph.h"
#include "media/read/decoder.h"
#include "media/write/audio_channels.h"
#include "media/write/audio_encoder.h"

namespace hazegen::av {
namespace {

/// A timestamp this near to the count of samples is rounding or jitter, and mending it would click.
constexpr double kTimestampJitter = 0.02;
/// Past the last frame there is nothing to keep in sync with, and a wild timestamp could ask for
/// days of silence.
constexpr double kLongestGapAfterFrames = 10;

/// Filters refuse channels without labels. Any will do, since the mix takes them by number.
void label_channels(AVChannelLayout& layout) {
  const int count = layout.nb_channels;
  if (layout.order == AV_CHANNEL_ORDER_NATIVE || count > kMostAudioChannels) return;
  av_channel_layout_uninit(&layout);
  av_channel_layout_from_mask(&layout, ~std::uint64_t{0} >> (64 - count));
}

class EncodedAudio : public CarriedTrack {
 public:
  explicit EncodedAudio(const TrackRoute& route)
      : route_(route), decoder_(open_decoder(route.source, route.read_failure)), encoder_(route) {}

  void write(AVPacket& packet, double end) override { decode(&packet, end); }

  void reach(double time) override { frames_end_ = time; }

  void finish(double end) override {
    decode(nullptr, end);
    close_converter(end);
    encoder_.drain();
  }

  std::string shortfall() const override {
    std::string text;
    if (merged_channels_ > 0) {
      text = "has its " + std::to_string(merged_channels_) + " channels mixed into " +
             layout_name(encoder_.context().ch_layout);
      if (merged_channels_ == route_.source.codecpar->ch_layout.nb_channels)
        text += " (.mov and .mkv keep them apart)";
    }
    if (bad_packets_ == 0) return text;
    return text + (text.empty() ? "" : ", and ") + "is silent in place of " +
           std::to_string(bad_packets_) + (bad_packets_ == 1 ? " packet" : " packets") +
           " that cannot be decoded";
  }

 private:
  // A packet that does not decode leaves a gap, as in a player. Real files have them at cuts.
  void decode(const AVPacket* packet, double end) {
    int status = avcodec_send_packet(decoder_.get(), packet);
    const Frame frame = make_frame();
    while (status >= 0 && (status = avcodec_receive_frame(decoder_.get(), frame.get())) >= 0) {
      place(*frame, end);
    }
    if (status == AVERROR(ENOMEM)) throw std::bad_alloc();
    const bool is_before_range =
        packet != nullptr && packet->pts != AV_NOPTS_VALUE && route_.time_of(packet->pts) < 0;
    if (status != AVERROR(EAGAIN) && status != AVERROR_EOF && !is_before_range) ++bad_packets_;
  }

  /// Of the frames in one packet or block, the later ones have no timestamp, or the first one's.
  /// AVI only numbers its blocks, at a rate that its header may misstate.
  bool tells_time(std::int64_t stamp) {
    if (stamp == AV_NOPTS_VALUE) return false;
    const std::optional<std::int64_t> last = std::exchange(last_stamp_, stamp);
    return last != stamp && last != stamp - 1;
  }

  /// A frame follows the one before, unless its timestamp shows a gap or an overlap.
  void place(AVFrame& frame, double end) {
    const bool is_stamped = tells_time(frame.pts);
    if (!is_stamped && !due_) return;
    double time = is_stamped ? route_.time_of(frame.pts) - skipped_ : due_.value();
    const bool follows = due_ && std::abs(time - *due_) < kTimestampJitter;
    if (follows) time = due_.value();
    const double latest = std::max(frames_end_, due_.value_or(0)) + kLongestGapAfterFrames;
    skipped_ += std::max(time - latest, 0.0);
    time = std::min(time, latest);
    due_ = time + static_cast<double>(frame.nb_samples) / frame.sample_rate;

    const std::string format = source_description(frame);
    if (!follows || format != converter_input_) {
      close_converter(end);
      converter_input_ = format;
      position_ = std::llround(time * encoder_.context().sample_rate);
      filters_ = conversion_of(frame);
    }
    if (filters_.empty()) return deliver(frame, end);
    frame.pts = AV_NOPTS_VALUE;
    label_channels(frame.ch_layout);
    if (!converter_) converter_.emplace(filters_, std::initializer_list<const AVFrame*>{&frame});
    convert(&frame, end);
  }

  /// The filters that give the encoder's format. Empty if the frame has it already.
  std::string conversion_of(const AVFrame& frame) {
    const AVCodecContext& encoder = encoder_.context();
    std::string format = "aformat=sample_rates=" + std::to_string(encoder.sample_rate) +
                         ":sample_fmts=" + av_get_sample_fmt_name(encoder.sample_fmt);
    if (encoder_.is_lossy() || frame.ch_layout.nb_channels != encoder.ch_layout.nb_channels) {
      const ChannelMix mix = channel_mix(frame.ch_layout, encoder.ch_layout, encoder_.is_lossy());
      if (mix.merges) merged_channels_ = frame.ch_layout.nb_channels;
      return "aformat=sample_fmts=fltp," + mix.filters + "," + format;
    }
    if (frame.format == encoder.sample_fmt && frame.sample_rate == encoder.sample_rate) return {};
    return format;
  }

  void convert(const AVFrame* frame, double end) {
    FilterGraph& graph = converter_.value();
    graph.push(frame);
    while (const Frame ready = graph.pull()) deliver(*ready, end);
  }

  void close_converter(double end) {
    if (converter_) convert(nullptr, end);
    converter_.reset();
  }

  /// Fills any gap before the frame with silence, and leaves out what the encoder is already past.
  void deliver(const AVFrame& frame, double end) {
    const std::int64_t first = std::exchange(position_, position_ + frame.nb_samples);
    const auto last = static_cast<std::int64_t>(
        std::min(static_cast<double>(position_), std::round(end * encoder_.context().sample_rate)));
    encoder_.append(nullptr, 0, std::min(first, last) - encoder_.samples());
    encoder_.append(&frame, encoder_.samples() - first, last - encoder_.samples());
  }

  TrackRoute route_;
  CodecContext decoder_;
  AudioEncoder encoder_;

  std::optional<std::int64_t> last_stamp_;
  std::optional<double> due_;  ///< The time of the next decoded sample.
  double frames_end_ = 0;
  double skipped_ = 0;  ///< Seconds taken out of gaps after the last frame.

  std::string converter_input_;
  std::string filters_;
  std::optional<FilterGraph> converter_;
  std::int64_t position_ = 0;  ///< Of the next converted sample, from time 0.

  int merged_channels_ = 0;
  std::int64_t bad_packets_ = 0;
};

}  // namespace

std::unique_ptr<CarriedTrack> add_encoded_audio(const TrackRoute& route) {
  const AVCodecParameters& audio = *route.source.codecpar;
  const Container container = route.muxer.container();
  const bool needs_mixing = container == Container::kMp4 || container == Container::kWebm;
  if (!avcodec_find_decoder(audio.codec_id) ||
      (needs_mixing && audio.ch_layout.nb_channels > kMostAudioChannels)) {
    return nullptr;
  }
  return std::make_unique<EncodedAudio>(route);
}

}  // namespace hazegen::av
