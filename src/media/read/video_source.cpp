#include "media/read/video_source.h"

extern "C" {
#include <libavutil/parseutils.h>
}

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/ffmpeg_versions.h"
#include "media/read/frame_import.h"
#include "media/read/video_alpha.h"
#include "media/read/video_track.h"

namespace hazegen {
namespace {

double in_seconds(std::int64_t ticks, AVRational time_base) {
  return static_cast<double>(ticks) * time_base.num / time_base.den;
}

Rate usual_rate(const av::VideoTrack& track, const AVFrame& first) {
  AVRational rate = av_guess_frame_rate(&track.file().format(), &track.stream(), nullptr);
  // The guess is the finest grid that the frames lie on, which may be far above their mean rate.
  const AVRational mean = track.stream().avg_frame_rate;
  if (mean.num > 0 && mean.den > 0 && !(std::abs(av_q2d(rate) / av_q2d(mean) - 1) < 0.02)) {
    rate = mean;
  }
  // For a bare stream, newer FFmpeg gives its default rate as the mean.
  const bool is_bare = (track.file().format().iformat->flags & AVFMT_NOTIMESTAMPS) != 0;
  if (is_bare && av::duration_of(first) > 0 && first.repeat_pict == 0) {
    const AVRational tick = track.stream().time_base;
    av_reduce(&rate.num, &rate.den, tick.den, tick.num * av::duration_of(first), INT_MAX);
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

/// Time 0 is the first frame, unless the audio starts well before it, as it then does in players.
double origin_of(const AVFormatContext& format, double first_frame) {
  constexpr double kLongestPriming = 0.15;
  if (format.start_time == AV_NOPTS_VALUE) return first_frame;
  const double start = in_seconds(format.start_time, {1, AV_TIME_BASE});
  return first_frame - start > kLongestPriming ? start : first_frame;
}

/// When a video starts whose first frames are damaged.
double start_before_damage(const av::VideoTrack& track, double first_intact) {
  const AVStream& stream = track.stream();
  const double latest = first_intact - av::usual_frame_seconds(stream);
  const double stated = stream.start_time == AV_NOPTS_VALUE
                            ? HUGE_VAL
                            : in_seconds(stream.start_time, stream.time_base);
  if (stated < first_intact - kTimeSlack) return stated;
  return track.file().may_jump() ? latest : std::min(latest, 0.0);
}

/// The timestamp at which the video ends, in seconds.
std::optional<double> stated_end(const av::VideoTrack& track, double first_frame) {
  const AVStream& stream = track.stream();
  const AVFormatContext& format = track.file().format();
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
      : options_(options),
        track_(std::move(file), options.threads, options.stop),
        alpha_track_(av::open_alpha_track(track_, options.stop)) {
    while (ahead_.size() < 2) ahead_.push_back(decode());
    const av::Decoded& first = ahead_.front();
    if (!first.frame) {
      const bool is_damaged = first.follows_damage || track_.stops_in_last_frame();
      throw Error(track_.file().failure() +
                  (is_damaged ? ": the file is damaged or truncated, and no frame of it is whole"
                              : ": it has no frames"));
    }
    drops_alpha_ = av::has_unused_alpha(track_, *first.frame, options.stop);
    if (drops_alpha_) av::drop_alpha(*first.frame);
    describe(*first.frame);
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    if (ahead_.empty()) ahead_.push_back(decode());
    if (std::exchange(ahead_.front().follows_damage, false)) {
      // The last frame may have been stretched over what is lost.
      const double usual = info_.rate.time_of(1);
      last_time_ = std::isfinite(last_time_) ? std::min(last_end_, last_time_ + usual) : last_end_;
      last_end_ = last_time_ + usual;
      return StoredFrame{last_time_, HUGE_VAL};
    }
    const std::shared_ptr<AVFrame> frame = std::move(ahead_.front().frame);
    ahead_.pop_front();
    if (!frame && track_.stops_in_last_frame()) {
      options_.notify(quote(track_.file().io().file().path()) +
                      " stops partway through its last frame; every whole frame is used");
    }
    if (!frame) return {};
    if (drops_alpha_) av::drop_alpha(*frame);
    double time = time_of(*frame).value_or(last_end_);
    if (time < last_time_ + kTimeSlack) time = last_end_;
    const double duration = duration_of(*frame);
    last_time_ = time;
    last_end_ = time + duration;
    return StoredFrame{time, duration, [frame] { return av::import_frame(*frame); }};
  }

  bool seek(double time) override {
    // The two tracks of a video with alpha need not have their keyframes together.
    if (alpha_track_ || !track_.seek(time + info_.origin)) return false;
    ahead_.clear();
    last_time_ = -HUGE_VAL;
    last_end_ = HUGE_VAL;
    return true;
  }

 private:
  av::Decoded decode() {
    av::Decoded decoded = track_.next();
    if (!alpha_track_ || !decoded.frame) return decoded;
    const av::Frame alpha = alpha_track_->next().frame;
    decoded.frame = av::with_alpha(*decoded.frame, alpha.get(), track_.file().failure());
    return decoded;
  }

  void describe(const AVFrame& first) {
    const av::Demuxer& demuxer = track_.file();
    info_.picture = av::describe_frame(first);
    info_.has_one_frame =
        !ahead_.back().frame && !ahead_.back().follows_damage && !ahead_.front().follows_damage;
    info_.is_prores = track_.stream().codecpar->codec_id == AV_CODEC_ID_PRORES;
    info_.is_pipe = !demuxer.io().file().seekable();
    info_.is_still = info_.has_one_frame &&
                     (demuxer.is("gif") || demuxer.is("apng") || demuxer.is_animated_avif());
    if (info_.is_still) {
      PixelFormat& format = info_.picture.format;
      if (format.model == ColourModel::kYuv) {
        format = {.model = ColourModel::kRgb, .depth = format.depth, .alpha = format.alpha};
      }
      info_.rate = options_.sequence_rate;
      info_.ticks_per_second = info_.rate.numerator;
      return;
    }
    av::Frame properties = av::make_frame();
    av::check(av_frame_copy_props(properties.get(), &first), demuxer.failure());
    info_.first_frame = std::move(properties);
    const AVRational time_base = track_.stream().time_base;
    info_.rate = usual_rate(track_, first);
    double first_frame = first.pts == AV_NOPTS_VALUE ? 0 : in_seconds(first.pts, time_base);
    if (ahead_.front().follows_damage) first_frame = start_before_damage(track_, first_frame);
    info_.ticks_per_second = common_clock(time_base, info_.rate);
    info_.has_audio = std::ranges::any_of(demuxer.streams(), [](const AVStream* stream) {
      return av::has_type(*stream, AVMEDIA_TYPE_AUDIO);
    });
    info_.origin = info_.has_audio ? origin_of(demuxer.format(), first_frame) : first_frame;
    if (const auto end = stated_end(track_, first_frame)) info_.end = *end - info_.origin;
  }

  /// Matroska rounds times to the millisecond, which leaves 29.97 fps uneven.
  double unrounded(double stored, double exact) const {
    const double tick = av_q2d(track_.stream().time_base);
    return std::abs(stored - exact) < std::min(tick, 1e-3) ? exact : stored;
  }

  std::optional<double> time_of(const AVFrame& frame) const {
    if (frame.pts == AV_NOPTS_VALUE) return {};
    const double time = in_seconds(frame.pts, track_.stream().time_base) - info_.origin;
    return unrounded(time, info_.rate.time_of(std::llround(time * info_.rate.per_second())));
  }

  double duration_of(const AVFrame& frame) const {
    const std::int64_t stated = av::duration_of(frame);
    const double usual = info_.rate.time_of(1);
    if (info_.is_still || stated <= 0) return usual;
    return unrounded(in_seconds(stated, track_.stream().time_base), usual);
  }

  ReaderOptions options_;
  av::VideoTrack track_;
  std::unique_ptr<av::VideoTrack> alpha_track_;
  bool drops_alpha_ = false;
  std::deque<av::Decoded> ahead_;  ///< Read early, to tell a still from a video.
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
