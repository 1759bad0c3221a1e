#include "media/read/video_source.h"

extern "C" {
#include <libavutil/parseutils.h>
}

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "hazegen/error.h"
#include "media/av/ffmpeg_versions.h"
#include "media/read/frame_import.h"
#include "media/read/video_decoder.h"

namespace hazegen {
namespace {

double in_seconds(std::int64_t ticks, AVRational time_base) {
  return static_cast<double>(ticks) * time_base.num / time_base.den;
}

Rate usual_rate(const av::VideoDecoder& source) {
  AVRational rate = av_guess_frame_rate(&source.demuxer().format(), &source.stream(), nullptr);
  // The guess is the finest grid that the frames lie on, which may be far above their mean rate.
  const AVRational mean = source.stream().avg_frame_rate;
  if (mean.num > 0 && mean.den > 0 && !(std::abs(av_q2d(rate) / av_q2d(mean) - 1) < 0.02)) {
    rate = mean;
  }
  if (!(av_q2d(rate) >= kMinFps && av_q2d(rate) <= kMaxFps)) return kDefaultRate;
  av_reduce(&rate.num, &rate.den, rate.num, rate.den, INT_MAX);
  return {rate.num, rate.den};
}

int common_clock(AVRational time_base, Rate rate) {
  constexpr std::int64_t kFinest = 10'000'000;
  const auto both = std::lcm<std::int64_t>(time_base.den, rate.numerator);
  return static_cast<int>(
      both <= kFinest ? both : std::clamp<std::int64_t>(time_base.den, 90000, kFinest));
}

/// Time 0 is the first frame, unless the sound starts well before it, as it then does in players.
double origin_of(const AVFormatContext& format, double first_frame) {
  constexpr double kLongestPriming = 0.15;
  if (format.start_time == AV_NOPTS_VALUE) return first_frame;
  const double start = in_seconds(format.start_time, {1, AV_TIME_BASE});
  return first_frame - start > kLongestPriming ? start : first_frame;
}

/// The timestamp at which the video ends, in seconds.
std::optional<double> stated_end(const av::VideoDecoder& source, double first_frame) {
  const AVStream& stream = source.stream();
  const AVFormatContext& format = source.demuxer().format();
  if (format.duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return {};
  if (stream.duration > 0) return first_frame + in_seconds(stream.duration, stream.time_base);
  std::int64_t microseconds = format.duration;
  if (const AVDictionaryEntry* tag = av_dict_get(stream.metadata, "DURATION", nullptr, 0)) {
    av_parse_time(&microseconds, tag->value, 1);
  }
  if (microseconds <= 0) return {};
  return in_seconds(microseconds, {1, AV_TIME_BASE});
}

class VideoSource final : public FrameSource {
 public:
  VideoSource(std::unique_ptr<av::Demuxer> file, const ReaderOptions& options)
      : decoder_(std::move(file), options.threads, options.stop) {
    while (ahead_.size() < 2) ahead_.push_back(decoder_.next());
    if (!ahead_.front()) throw Error(decoder_.demuxer().failure() + ": it has no frames");
    describe(*ahead_.front(), options.sequence_rate);
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    if (ahead_.empty()) ahead_.push_back(decoder_.next());
    const std::shared_ptr<const AVFrame> frame = std::move(ahead_.front());
    ahead_.pop_front();
    if (!frame) return {};
    double time = time_of(*frame).value_or(last_end_);
    if (time < last_time_ + kTimeSlack) time = last_end_;
    const double duration = duration_of(*frame);
    last_time_ = time;
    last_end_ = time + duration;
    return StoredFrame{time, duration, [frame] { return av::import_frame(*frame); }};
  }

  bool seek(double time) override {
    if (!decoder_.seek(time + info_.origin)) return false;
    ahead_.clear();
    last_time_ = -HUGE_VAL;
    last_end_ = HUGE_VAL;
    return true;
  }

 private:
  void describe(const AVFrame& first, Rate still_rate) {
    const av::Demuxer& demuxer = decoder_.demuxer();
    info_.picture = av::describe_frame(first);
    info_.has_one_frame = !ahead_.back();
    info_.is_pipe = !demuxer.io().file().seekable();
    info_.is_still =
        info_.has_one_frame && (demuxer.is("gif") || demuxer.is("apng") || demuxer.is_heif());
    if (info_.is_still) {
      PixelFormat& format = info_.picture.format;
      if (format.model == ColourModel::kYuv) {
        format = {.model = ColourModel::kRgb, .depth = format.depth, .alpha = format.alpha};
      }
      info_.rate = still_rate;
      info_.ticks_per_second = info_.rate.numerator;
      return;
    }
    av::Frame properties = av::make_frame();
    av::check(av_frame_copy_props(properties.get(), &first), demuxer.failure());
    info_.first_frame = std::move(properties);
    const AVRational time_base = decoder_.stream().time_base;
    const double first_frame = first.pts == AV_NOPTS_VALUE ? 0 : in_seconds(first.pts, time_base);
    info_.rate = usual_rate(decoder_);
    info_.ticks_per_second = common_clock(time_base, info_.rate);
    info_.has_sound = std::ranges::any_of(demuxer.streams(), [](const AVStream* stream) {
      return stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
    });
    info_.origin = info_.has_sound ? origin_of(demuxer.format(), first_frame) : first_frame;
    if (const auto end = stated_end(decoder_, first_frame)) info_.end = *end - info_.origin;
  }

  /// Matroska rounds times to the millisecond, which leaves 29.97 fps uneven.
  double unrounded(double stored, double exact) const {
    const double tick = av_q2d(decoder_.stream().time_base);
    return std::abs(stored - exact) < std::min(tick, 1e-3) ? exact : stored;
  }

  std::optional<double> time_of(const AVFrame& frame) const {
    if (frame.pts == AV_NOPTS_VALUE) return {};
    const double time = in_seconds(frame.pts, decoder_.stream().time_base) - info_.origin;
    return unrounded(time, info_.rate.time_of(std::llround(time * info_.rate.per_second())));
  }

  double duration_of(const AVFrame& frame) const {
    const std::int64_t stated = av::duration_of(frame);
    const double usual = info_.rate.time_of(1);
    if (info_.is_still || stated <= 0) return usual;
    return unrounded(in_seconds(stated, decoder_.stream().time_base), usual);
  }

  av::VideoDecoder decoder_;
  std::deque<av::Frame> ahead_;  ///< Read early, to tell a still from a video.
  InputInfo info_;
  double last_time_ = -HUGE_VAL;
  double last_end_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_video(std::unique_ptr<av::Demuxer> file,
                                        const ReaderOptions& options) {
  return std::make_unique<VideoSource>(std::move(file), options);
}

}  // namespace hazegen
