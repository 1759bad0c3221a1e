#include "media/read/video_reader.h"

#include <algorithm>
#include <cmath>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/read/picture_source.h"
#include "media/read/video_source.h"

namespace hazegen {
namespace {

std::unique_ptr<FrameSource> open_source(const std::string& path, const ReaderOptions& options) {
  if (auto pictures = open_picture_files(path, options)) return pictures;
  auto file = std::make_unique<av::Demuxer>(path, options.stop);
  if (file->is_picture()) return open_probed_picture(std::move(file), options);
  return open_video(std::move(file), options);
}

}  // namespace

VideoReader::VideoReader(std::string path, ReaderOptions options)
    : path_(std::move(path)), options_(std::move(options)) {
  rewind();
  info_ = source_->info();
}

Picture VideoReader::upcoming_picture() const {
  if (upcoming_.value().is_damage()) throw Error(cannot_read(path_) + ": its start is damaged");
  return upcoming_.value().picture().picture;
}

void VideoReader::convert_with(Conversion conversion) {
  conversion_ = std::make_shared<const Conversion>(std::move(conversion));
}

void VideoReader::rewind() {
  source_ = open_source(path_, options_);
  upcoming_ = source_->next();
  upcoming_index_ = 0;
  shown_.reset();
}

void VideoReader::jump_towards(double time) {
  // Enough for reordered frames, and for the deinterlacer to have seen the frame before.
  const double run_up = std::max(1.0, info_.rate.time_of(3));
  if (!info_.end || !upcoming_) return;
  const double target = std::min(time, *info_.end) - run_up;
  if (target <= upcoming_->time || !source_->seek(target)) return;

  upcoming_ = source_->next();
  if (!upcoming_ || upcoming_->time > target + run_up / 2) return rewind();
  upcoming_index_ = std::llround(upcoming_->time * info_.rate.per_second());
  shown_.reset();
}

std::optional<double> VideoReader::next_time() const {
  return upcoming_ ? std::optional(upcoming_->time) : std::nullopt;
}

std::string VideoReader::describe_damage(double start) const {
  // Rounded outwards, so that these times can be typed.
  const double from = std::floor((start + kTimeSlack / 10) * 1000) / 1000;
  const std::string before = from > 0 ? "; --duration can end the clip before that" : "";
  if (!upcoming_) {
    return cannot_read(path_) + ": the file is damaged or truncated at " + format_number(from) +
           " s" + before;
  }
  const std::string until =
      format_number(std::ceil((upcoming_->time - kTimeSlack / 10) * 1000) / 1000);
  return cannot_read(path_) + ": the file is damaged from " + format_number(from) + " s to " +
         until + " s" + before + (from > 0 ? ", and" : ";") + " --start " + until +
         " reads on after it";
}

std::optional<InputFrame> VideoReader::next() {
  if (!upcoming_) return {};
  StoredFrame current = std::exchange(upcoming_, source_->next()).value();
  const double duration = upcoming_ ? upcoming_->time - current.time : current.duration;
  if (current.is_damage()) {
    const InputFrame damaged{
        upcoming_index_, current.time, duration, {}, describe_damage(current.time)};
    if (upcoming_) upcoming_index_ += std::llround(duration * info_.rate.per_second());
    return damaged;
  }
  const LazyPicture picture(std::move(current.picture), conversion_);
  return InputFrame{upcoming_index_++, current.time, duration, picture};
}

const InputFrame& VideoReader::at(double time, Access access) {
  if (shown_ && shown_->index > 0 && time + kTimeSlack < shown_->time) rewind();
  constexpr double kLongStep = 3;  // Seconds.
  if (!shown_ || (access == Access::kRandom && time > shown_->time + kLongStep)) jump_towards(time);
  while (upcoming_ && (!shown_ || upcoming_->time <= time + kTimeSlack)) shown_ = next();
  if (!shown_.value().damage.empty()) throw Error(shown_.value().damage);
  return shown_.value();
}

double VideoReader::measure_end(double limit) const {
  VideoReader copy(path_, options_);
  copy.jump_towards(limit);
  double end = 0;
  while (end + kTimeSlack < limit && copy.upcoming_) {
    const InputFrame frame = copy.next().value();
    if (!std::isfinite(frame.duration)) throw Error(frame.damage);
    end = frame.time + frame.duration;
  }
  return end;
}

}  // namespace hazegen
