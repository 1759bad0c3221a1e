// Which frames a clip has, and when.
#pragma once

#include <optional>

#include "hazegen/params.h"
#include "media/read/video_reader.h"
#include "media/write/writer.h"

namespace hazegen {

/// One frame to make.
struct Shot {
  double time = 0;  ///< Of the haze, the mattes and the input.
  FrameStamp stamp;
  LazyPicture picture;   ///< Empty for a scene.
  double next_time = 0;  ///< Of the frame that follows, or would if the clip went on.
};

struct ScheduleNeeds {
  bool single_frame = false;
  bool exact_numbers = false;  ///< Whether an output is named by its frames' numbers.
};

/// The frames n with start <= n / fps < start + duration, or a video's own frames in that range.
/// With --frames, so many of either from the start on, and none of a video's frames twice.
class Schedule {
 public:
  /// `input` is null for a scene, and outlives the schedule. It is left where it is. Throws
  /// UsageError.
  Schedule(const Params& params, VideoReader* input, const ScheduleNeeds& needs);

  /// Throws UsageError if the input has no frame in the range, and Error for damage in it or for
  /// fewer frames than --frames.
  std::optional<Shot> next();

  Rate rate() const { return rate_; }
  int ticks_per_second() const;
  /// The number of the first frame's file, and how many follow it. They are estimates for a video,
  /// and the count is 0 when it does not say how long it is.
  std::int64_t first_number() const {
    return params_.encoding.sheet ? 0 : first_number_from(first_);
  }
  std::int64_t expected_frames() const;
  /// 0 without --loop.
  double loop_period() const;
  /// The time that the outputs count from. Known once there has been a frame.
  double zero() const { return zero_; }
  /// Whether the input ended before --duration did.
  bool fell_short() const { return fell_short_; }

 private:
  enum class Kind { kSingle, kSheet, kEven, kInputs };

  void take_frames(int frames);
  /// At least 1.
  std::int64_t frames_until(double end) const;
  std::int64_t first_number_from(std::int64_t index) const;
  std::optional<Shot> next_of_input();
  std::optional<Shot> next_even();
  /// The time of the frame or tile that is this many after the first.
  double time_of(std::int64_t step) const;
  /// The next step that shows another frame of the input than this one does.
  std::int64_t next_distinct_step(const InputFrame& shown) const;
  void check_has_frames(std::int64_t found) const;

  const Params& params_;
  VideoReader* input_;
  bool is_video_;
  bool exact_numbers_;
  Kind kind_ = Kind::kEven;
  Rate rate_;
  std::int64_t first_ = 0;
  std::optional<std::int64_t> count_;  ///< Of the frames at `rate_` in the range.
  std::int64_t made_ = 0;
  std::int64_t step_ = 0;  ///< For time_of. It is `made_`, unless repeats have been skipped.
  std::int64_t number_offset_ = 0;  ///< From a frame's index to the number of its file.
  double zero_ = 0;
  double input_end_ = 0;  ///< Of the last frame read.
  bool fell_short_ = false;
};

}  // namespace hazegen
