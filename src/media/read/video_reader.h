#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "hazegen/params.h"
#include "picture/lazy_picture.h"
#include "picture/picture_spec.h"

namespace hazegen {

struct ReaderOptions {
  Rate sequence_rate = kDefaultRate;  ///< Picture files have no rate of their own.
  int threads = 1;
  std::stop_token stop;
};

struct InputInfo {
  /// The first frame, upright. A picture file counts as RGB or grey, however it is stored.
  PictureSpec picture;
  bool is_still = false;
  bool is_sequence = false;
  bool has_one_frame = false;
  bool has_sound = false;
  bool is_pipe = false;
  Rate rate;  ///< The usual rate, where it varies.
  /// A clock that holds every frame's time exactly.
  int ticks_per_second = 0;
  /// When the video ends, if the file says.
  std::optional<double> end;
  /// The file's own timestamp, in seconds, of time 0.
  double origin = 0;
};

struct InputFrame {
  /// Counts from 0, but is estimated from the time once the reader has jumped.
  std::int64_t index = 0;
  double time = 0;
  double duration = 0;
  LazyPicture picture;
};

/// The frames of a picture, a numbered sequence, a video or standard input. Throws Error, naming
/// the file, when it is unreadable or damaged.
class VideoReader {
 public:
  using Conversion = std::function<Picture(const TaggedPicture&)>;

  VideoReader(std::string path, ReaderOptions options);
  ~VideoReader();

  const InputInfo& info() const { return info_; }

  /// The next frame as it is stored, without moving on to it. There must be one.
  Picture upcoming_picture() const;

  /// Sets what makes the pictures of the frames that follow. It runs on any thread.
  void convert_with(Conversion conversion);

  /// Skips ahead, where the file allows, to a frame shortly before `time`.
  void jump_towards(double time);
  /// The time of what `next` will give; nothing at the end.
  std::optional<double> next_time() const;
  std::optional<InputFrame> next();
  /// The frame that shows at `time`: the first before the start, and the last after the end.
  const InputFrame& at(double time);

 private:
  struct Decoded;
  struct Stream;

  void rewind();
  void describe();
  double time_of(const Decoded& decoded, double otherwise) const;

  std::string path_;
  ReaderOptions options_;
  InputInfo info_;
  std::shared_ptr<const Conversion> conversion_;
  std::unique_ptr<Stream> stream_;
  std::optional<InputFrame> shown_;
};

/// Times closer than this are the same instant.
inline constexpr double kTimeSlack = 1e-4;

}  // namespace hazegen
