#include "clip/schedule.h"

#include <algorithm>
#include <cmath>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// A file may round its length to the millisecond.
constexpr double kRoundedLength = 1e-3;

// A video of one frame is a still once it is asked to last.
bool is_moving(const VideoReader* input, const Params& params) {
  if (!input) return false;
  return !input->info().is_still && !(input->info().has_one_frame && params.clip.duration);
}

/// A loop and a contact sheet depend on the length, so they do not take the file's word for it.
std::optional<double> end_of(const VideoReader& input, const Params& params, Rate rate) {
  const InputInfo& info = input.info();
  const ClipParams& clip = params.clip;
  if ((!clip.loop && !params.encoding.sheet) || info.is_sequence) return info.end;
  const std::optional<double> length = clip.frames ? rate.time_of(*clip.frames + 1) : clip.duration;
  if (!info.is_pipe) return input.measure_end(clip.start + length.value_or(kMaxDuration + 1));
  if (length || info.end.value_or(0) <= clip.start) return {};
  return info.end;
}

[[noreturn]] void throw_too_long(const Params& params) {
  throw UsageError(quote(params.source.input) + " runs past the limit of " +
                   format_number(kMaxDuration) + " s; take a part of it with --duration");
}

}  // namespace

Schedule::Schedule(const Params& params, VideoReader* input, const ScheduleNeeds& needs)
    : params_(params),
      input_(input),
      is_video_(is_moving(input, params)),
      exact_numbers_(needs.exact_numbers),
      rate_(params.clip.fps.value_or(input ? input->info().rate : kDefaultRate)),
      first_(rate_.first_frame_from(params.clip.start)) {
  if (is_video_ && !params.clip.fps) kind_ = Kind::kInputs;
  if (needs.single_frame) kind_ = Kind::kSingle;
  if (params.encoding.sheet) kind_ = Kind::kSheet;

  const ClipParams& clip = params.clip;
  if (kind_ == Kind::kInputs) {
    // A video's own frames need not lie on the grid of its usual rate.
    if (clip.duration) count_ = frames_until(clip.start + *clip.duration);
  } else if ((clip.duration || !is_video_) && (kind_ != Kind::kSingle || clip.loop)) {
    count_ = count_frames(clip, rate_);
  }
  if (clip.frames) {
    take_frames(*clip.frames);
  } else if (const auto end = is_video_ ? end_of(*input, params, rate_) : std::nullopt) {
    if (!params.clip.duration && kind_ != Kind::kSingle && *end - params.clip.start > kMaxDuration)
      throw_too_long(params);
    const std::int64_t rest = frames_until(*end - kRoundedLength);
    count_ = std::min(count_.value_or(rest), rest);
  }
  if (!count_ && (params.clip.loop || params.encoding.sheet)) {
    throw UsageError(std::string(params.clip.loop ? "--loop" : "--sheet") +
                     " needs --duration, since " + quote(params.source.input) +
                     " does not say how long it is");
  }
}

void Schedule::take_frames(int frames) {
  count_ = frames;
  if (rate_.time_of(frames) > kMaxDuration) {
    throw UsageError("--frames " + std::to_string(frames) + " runs past the limit of " +
                     format_number(kMaxDuration) + " s");
  }
  // A sheet shows only some of the frames, and so would not find that any are missing.
  if (kind_ != Kind::kSheet || !is_video_) return;
  if (const std::optional<double> end = end_of(*input_, params_, rate_)) {
    check_has_frames(frames_until(*end - kRoundedLength));
  }
}

std::int64_t Schedule::frames_until(double end) const {
  return std::max<std::int64_t>(rate_.first_frame_from(end) - first_, 1);
}

int Schedule::ticks_per_second() const {
  return kind_ == Kind::kInputs ? input_->info().ticks_per_second : rate_.numerator;
}

std::int64_t Schedule::first_number_from(std::int64_t index) const {
  if (params_.clip.start_number) return *params_.clip.start_number;
  return index + (input_ ? input_->info().first_file_number : 0);
}

std::int64_t Schedule::expected_frames() const {
  if (params_.encoding.sheet) return params_.encoding.sheet->area();
  return kind_ == Kind::kSingle ? 1 : count_.value_or(0);
}

double Schedule::loop_period() const {
  return params_.clip.loop ? rate_.time_of(count_.value_or(0)) : 0;
}

void Schedule::check_has_frames(std::int64_t found) const {
  const ClipParams& clip = params_.clip;
  if (!clip.frames || found >= *clip.frames) return;
  throw Error(quote(params_.source.input) + " has only " + std::to_string(found) +
              (found == 1 ? " frame" : " frames") +
              (clip.start > 0 ? " from --start " + format_number(clip.start) : "") +
              (clip.fps ? " at --fps " + format_rate(*clip.fps) : "") + ", and --frames asks for " +
              std::to_string(*clip.frames));
}

std::optional<Shot> Schedule::next() {
  if (params_.clip.frames && made_ == expected_frames()) return {};
  std::optional<Shot> shot = kind_ == Kind::kInputs ? next_of_input() : next_even();
  if (!shot && made_ == 0) {
    throw UsageError(quote(params_.source.input) + " has no frame " +
                     (fell_short_ ? "as late as --start " + format_number(params_.clip.start)
                                  : "between --start and the end of --duration"));
  }
  if (!shot) {
    check_has_frames(made_);
    return {};
  }
  if (shot->stamp.time > kMaxDuration + 1) throw_too_long(params_);
  const bool trusted_a_pipe = params_.clip.loop && is_video_ && input_->info().is_pipe &&
                              !params_.clip.duration && !params_.clip.frames;
  if (trusted_a_pipe && shot->time > params_.clip.start + loop_period() + rate_.time_of(1) / 2) {
    throw Error("--loop needs --duration, since " + quote(params_.source.input) +
                " is longer than it says");
  }
  if (kind_ != Kind::kSheet) {
    if (made_ == 0) number_offset_ = first_number_from(shot->stamp.number) - shot->stamp.number;
    shot->stamp.number += number_offset_;
  }
  ++made_;
  return shot;
}

std::optional<Shot> Schedule::next_of_input() {
  // A jump loses count of the frames where their rate varies.
  if (made_ == 0 && (!exact_numbers_ || input_->info().is_sequence))
    input_->jump_towards(params_.clip.start);
  const double start = params_.clip.start;
  const double end = start + params_.clip.duration.value_or(HUGE_VAL);
  const double slack = kSlackInFrames / rate_.per_second();
  // A screen recording may hold a frame for seconds. One that lasts this far past an end of the
  // range is cut there, and so belongs to the ranges on both sides.
  const double long_hold = 1.5 / rate_.per_second();
  while (input_->next_time().value_or(HUGE_VAL) < end - slack) {
    const InputFrame frame = input_->next().value();
    input_end_ = frame.time + frame.duration;
    if (!frame.damage.empty()) {
      if (input_end_ > start + slack) throw Error(frame.damage);
      continue;
    }
    const bool is_early = frame.time < start - slack;
    if (is_early && (exact_numbers_ || input_end_ < start + long_hold)) continue;
    const double from = is_early ? start : frame.time;
    const double until = input_end_ < end + long_hold ? input_end_ : end;
    // Audio that comes before the first frame is kept.
    if (made_ == 0) zero_ = frame.index == 0 ? std::min(start, from) : from;
    return Shot{frame.time, {frame.index, from - zero_, until - from}, frame.picture, input_end_};
  }
  fell_short_ = !input_->next_time() && input_end_ < end - rate_.time_of(1) / 2;
  return {};
}

double Schedule::time_of(std::int64_t step) const {
  if (kind_ == Kind::kSheet) {
    const double frames =
        static_cast<double>(step * count_.value()) / static_cast<double>(expected_frames());
    return (static_cast<double>(first_) + frames) * rate_.denominator / rate_.numerator;
  }
  const bool is_between_frames =
      (rate_.time_of(first_) - params_.clip.start) * rate_.per_second() > kSlackInFrames;
  if (kind_ == Kind::kSingle && is_between_frames) return params_.clip.start + rate_.time_of(step);
  return rate_.time_of(first_ + step);
}

std::int64_t Schedule::next_distinct_step(const InputFrame& shown) const {
  const double end = std::min(shown.time + shown.duration, kMaxTime);
  const std::int64_t step = std::max(step_ + 1, rate_.first_frame_from(end - kTimeSlack) - first_);
  // That forgives rounding, where the reader does not.
  return time_of(step) + kTimeSlack < end ? step + 1 : step;
}

std::optional<Shot> Schedule::next_even() {
  const double time = time_of(step_);
  // What a video states of its length is no reason to drop its last frames.
  const bool is_open_ended = kind_ == Kind::kEven && is_video_;
  if (!is_open_ended && made_ >= expected_frames()) return {};
  if (is_open_ended && params_.clip.duration &&
      first_ + made_ >= rate_.first_frame_from(params_.clip.start + *params_.clip.duration)) {
    return {};
  }
  if (made_ == 0) zero_ = time;
  LazyPicture picture;
  std::int64_t next_step = step_ + 1;
  if (input_) {
    const InputFrame& frame = input_->at(time);
    fell_short_ = is_video_ && time > frame.time + frame.duration - kTimeSlack;
    if (fell_short_ && (kind_ != Kind::kSheet || made_ == 0)) return {};
    picture = frame.picture;
    if (is_open_ended && params_.clip.frames) next_step = next_distinct_step(frame);
  }
  const FrameStamp stamp{(kind_ == Kind::kSheet ? 0 : first_) + made_, rate_.time_of(step_),
                         rate_.time_of(next_step - step_)};
  step_ = next_step;
  return Shot{time, stamp, picture, time_of(next_step)};
}

}  // namespace hazegen
