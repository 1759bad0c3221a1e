// What VideoReader reads from: a video, or picture files.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "hazegen/params.h"
#include "picture/picture_spec.h"

struct AVFrame;

namespace hazegen {

struct ReaderOptions {
  Rate sequence_rate = kDefaultRate;  ///< Picture files have no rate of their own.
  int threads = 1;
  std::stop_token stop;
  /// Hears what the user should know about the input, on the thread that reads it.
  std::function<void(const std::string&)> notify = [](const std::string&) {};
  std::string layer;          ///< The layer of an EXR file to read; empty for its main one.
  bool is_depth_map = false;  ///< Whether to read an EXR file's Z pass, if it has one.
};

struct InputInfo {
  /// The first frame, upright. A picture file counts as RGB or grey, however it is stored.
  PictureSpec picture;
  bool is_still = false;
  bool is_sequence = false;
  bool has_one_frame = false;
  bool has_audio = false;
  bool is_pipe = false;
  Rate rate;  ///< The usual rate, where it varies.
  /// A clock that holds every frame's time exactly.
  int ticks_per_second = 0;
  /// When the video ends, if the file says.
  std::optional<double> end;
  /// The file's own timestamp, in seconds, of time 0.
  double origin = 0;
  /// The number in the name of a sequence's first file.
  std::int64_t first_file_number = 0;
  bool is_prores = false;
  bool is_picture_file = false;  ///< Whether it is read as pictures, and not by a demuxer.
  /// The first frame's side data and tags, such as HDR mastering data, without its pixels. Null for
  /// pictures.
  std::shared_ptr<const AVFrame> first_frame;
};

struct StoredFrame {
  double time = 0;
  double duration = 0;  ///< As stated. It counts only for the last frame.
  /// Gives the upright picture. It may run on any thread, more than once, and after its source is
  /// gone, so it owns what it needs.
  std::function<TaggedPicture()> picture;

  /// One with no picture stands for damage, which lasts until the next frame, if there is one.
  bool is_damage() const { return !picture; }
};

/// Frames in order of time. Throws Error, naming the file, when it is unreadable, or damaged
/// with nothing to be saved.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual const InputInfo& info() const = 0;
  /// Nothing at the end, and from then on. There is at least one frame with a picture.
  virtual std::optional<StoredFrame> next() = 0;
  /// Skips ahead, so that `next` gives a frame at or before `time`. False if it stays where it is.
  virtual bool seek(double time) = 0;
};

/// Times closer than this are the same instant.
inline constexpr double kTimeSlack = 1e-4;

}  // namespace hazegen
