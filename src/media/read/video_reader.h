#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/read/frame_source.h"
#include "picture/lazy_picture.h"

namespace hazegen {

struct InputFrame {
  /// Counts from 0, but is estimated from the time once the reader has jumped.
  std::int64_t index = 0;
  double time = 0;
  double duration = 0;
  LazyPicture picture;
  /// Unless it is empty, this is no frame but a damaged stretch, and the error for a range with it.
  std::string damage;
};

/// Only random access seeks on a long step forward. A seek may go back to a distant keyframe, which
/// a run of long steps would then decode from again and again.
enum class Access { kInOrder, kRandom };

/// The frames of a picture, a numbered sequence, a video or standard input. Throws Error, naming
/// the file, when it is unreadable.
class VideoReader {
 public:
  using Conversion = LazyPicture::Conversion;

  VideoReader(std::string path, ReaderOptions options);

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
  /// The frame that shows at `time`: the first before the start, and the last after the end. Throws
  /// Error if the input is damaged there.
  const InputFrame& at(double time, Access access = Access::kInOrder);
  /// When the last frame ends, or any time from `limit` on if that is earlier. It reads a second
  /// copy of the input, which must not be a pipe, since what a file states may be wrong.
  double measure_end(double limit) const;

 private:
  void rewind();
  std::string describe_damage(double start) const;

  std::string path_;
  ReaderOptions options_;
  InputInfo info_;
  std::shared_ptr<const Conversion> conversion_;
  std::unique_ptr<FrameSource> source_;
  /// A frame lasts until the next one, so that one is read ahead.
  std::optional<StoredFrame> upcoming_;
  std::int64_t upcoming_index_ = 0;
  std::optional<InputFrame> shown_;
};

}  // namespace hazegen
