#include "media/read/video_reader.h"

extern "C" {
#include <libavutil/parseutils.h>
}

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hazegen/error.h"
#include "media/av/ffmpeg_versions.h"
#include "media/read/frame_import.h"
#include "media/read/frame_source.h"

namespace hazegen {
namespace {

double in_seconds(std::int64_t ticks, AVRational time_base) {
  return static_cast<double>(ticks) * time_base.num / time_base.den;
}

Rate usual_rate(const av::FrameSource& source) {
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
std::optional<double> stated_end(const av::FrameSource& source, double first_frame) {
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

}  // namespace

struct VideoReader::Decoded {
  std::shared_ptr<const AVFrame> frame;  ///< Null at the end.
  std::int64_t index = 0;
  double time = 0;
};

struct VideoReader::Stream {
  Stream(const std::string& path, const ReaderOptions& options)
      : source(path, options.threads, options.stop), upcoming{source.next()} {
    if (!upcoming.frame) throw Error(cannot_read(path) + ": it has no frames");
    following.frame = source.next();
  }

  av::FrameSource source;
  /// A frame lasts until the next one, so that one is decoded ahead.
  Decoded upcoming;
  Decoded following;  ///< Read early only at the start, to tell a still from a video.
};

VideoReader::VideoReader(std::string path, ReaderOptions options)
    : path_(std::move(path)),
      options_(std::move(options)),
      stream_(std::make_unique<Stream>(path_, options_)) {
  describe();
  stream_->upcoming.time = time_of(stream_->upcoming, 0);
}

VideoReader::~VideoReader() = default;

void VideoReader::describe() {
  const av::FrameSource& source = stream_->source;
  const av::Demuxer& demuxer = source.demuxer();
  const AVFrame& first = *stream_->upcoming.frame;
  info_.picture = av::describe_frame(first);
  info_.is_sequence = source.is_sequence();
  info_.has_one_frame = !stream_->following.frame && !source.is_sequence();
  info_.is_pipe = !demuxer.io().file().seekable();
  const bool is_picture_format =
      demuxer.is_picture() || demuxer.is("gif") || demuxer.is("apng") || demuxer.is_heif();
  info_.is_still = info_.has_one_frame && is_picture_format;

  if (demuxer.is_picture() || info_.is_still) {
    PixelFormat& format = info_.picture.format;
    if (format.model == ColourModel::kYuv) {
      format = {.model = ColourModel::kRgb, .depth = format.depth, .alpha = format.alpha};
    }
    info_.rate = options_.sequence_rate;
    info_.ticks_per_second = info_.rate.numerator;
    if (source.is_sequence()) info_.end = info_.rate.time_of(source.picture_count());
    return;
  }
  const AVRational time_base = source.stream().time_base;
  const double first_frame = first.pts == AV_NOPTS_VALUE ? 0 : in_seconds(first.pts, time_base);
  info_.rate = usual_rate(source);
  info_.ticks_per_second = common_clock(time_base, info_.rate);
  info_.has_sound = std::ranges::any_of(demuxer.streams(), [](const AVStream* stream) {
    return stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
  });
  info_.origin = info_.has_sound ? origin_of(demuxer.format(), first_frame) : first_frame;
  if (const auto end = stated_end(source, first_frame)) info_.end = *end - info_.origin;
}

double VideoReader::time_of(const Decoded& decoded, double otherwise) const {
  const std::int64_t stamp = decoded.frame->pts;
  if (stamp == AV_NOPTS_VALUE) return otherwise;
  if (stream_->source.demuxer().is_picture()) return info_.rate.time_of(stamp);
  const AVRational time_base = stream_->source.stream().time_base;
  const double time = in_seconds(stamp, time_base) - info_.origin;
  // Matroska rounds times to the millisecond, which leaves 29.97 fps uneven.
  const double on_grid = info_.rate.time_of(std::llround(time * info_.rate.per_second()));
  return std::abs(time - on_grid) < std::min(av_q2d(time_base), 1e-3) ? on_grid : time;
}

Picture VideoReader::upcoming_picture() const {
  return av::import_frame(*stream_->upcoming.frame).picture;
}

void VideoReader::convert_with(Conversion conversion) {
  conversion_ = std::make_shared<const Conversion>(std::move(conversion));
}

void VideoReader::rewind() {
  stream_ = std::make_unique<Stream>(path_, options_);
  stream_->upcoming.time = time_of(stream_->upcoming, 0);
  shown_.reset();
}

void VideoReader::jump_towards(double time) {
  // Enough for reordered frames, and for the deinterlacer to have seen the frame before.
  const double run_up = std::max(1.0, info_.rate.time_of(3));
  if (!info_.end || !stream_->upcoming.frame) return;
  const double target = std::min(time, *info_.end) - run_up;
  if (target <= stream_->upcoming.time) return;

  av::FrameSource& source = stream_->source;
  const double place =
      source.is_sequence() ? target * info_.rate.per_second() : target + info_.origin;
  if (!source.seek(place)) return;
  Decoded landing{source.next()};
  if (landing.frame) landing.time = time_of(landing, time);
  if (!landing.frame || landing.time > target + run_up / 2) return rewind();
  landing.index = std::llround(landing.time * info_.rate.per_second());
  stream_->upcoming = landing;
  stream_->following = {};
  shown_.reset();
}

std::optional<double> VideoReader::next_time() const {
  return stream_->upcoming.frame ? std::optional(stream_->upcoming.time) : std::nullopt;
}

std::optional<InputFrame> VideoReader::next() {
  const Decoded current = stream_->upcoming;
  if (!current.frame) return {};
  Decoded& after = stream_->upcoming = std::exchange(stream_->following, {});
  if (!after.frame) after.frame = stream_->source.next();

  const std::int64_t stated =
      info_.is_still || stream_->source.is_sequence() ? 0 : av::duration_of(*current.frame);
  const double usual = info_.rate.time_of(1);
  const AVRational time_base = stream_->source.stream().time_base;
  double duration = in_seconds(stated, time_base);
  if (stated <= 0 || std::abs(duration - usual) < std::min(av_q2d(time_base), 1e-3))
    duration = usual;
  if (after.frame) {
    after.index = current.index + 1;
    after.time = time_of(after, current.time + duration);
    if (after.time < current.time + kTimeSlack) after.time = current.time + duration;
    duration = after.time - current.time;
  }
  const LazyPicture picture([frame = current.frame, convert = conversion_] {
    return (*convert)(av::import_frame(*frame));
  });
  return InputFrame{current.index, current.time, duration, picture};
}

const InputFrame& VideoReader::at(double time) {
  if (shown_ && shown_->index > 0 && time + kTimeSlack < shown_->time) rewind();
  if (!shown_) jump_towards(time);
  while (stream_->upcoming.frame && (!shown_ || stream_->upcoming.time <= time + kTimeSlack)) {
    shown_ = next();
  }
  return shown_.value();
}

}  // namespace hazegen
