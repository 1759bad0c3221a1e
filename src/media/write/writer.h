// Where frames go: one interface over every kind of output.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "files/output_files.h"
#include "media/write/encoder_settings.h"

struct AVFrame;

namespace hazegen {

/// Repeats of a notice are dropped further on.
using Notify = std::function<void(const std::string&)>;

struct FrameStamp {
  std::int64_t number = 0;  ///< In a sequence's names, or the tile of a sheet.
  double time = 0;          ///< Seconds from the start of the output.
  double duration = 0;
  SharedExrOrigin exr_origin;  ///< The file whose other layers an EXR output carries on.
};

/// The part of a video file that the frames come from. Its audio, subtitles and metadata go with
/// them.
struct SourceRange {
  std::string path;
  double start = 0;  ///< The input's own timestamp, in seconds, of the output's time 0.
  std::optional<double> duration;  ///< Without it, the other tracks run to their own ends.
  bool is_cropped = false;         ///< Whether --crop or --size cut off part of the picture.
  std::shared_ptr<const AVFrame> first_frame;  ///< See InputInfo.
};

struct WriterSetup {
  OutputFormat format;
  PictureSpec picture;  ///< As stored_spec gives it; floats for flow and ST maps.
  EncoderChoices encoder;
  Rate rate;
  bool is_rate_chosen = false;  ///< Whether the user gave the rate.
  int ticks_per_second = 0;
  std::optional<Size> sheet;
  std::optional<SourceRange> source;
  bool is_reshaped = false;  ///< Whether --crop or --channels has changed the input's pictures.
  Notify notify;
  std::stop_token stop;
};

class Writer {
 public:
  virtual ~Writer() = default;

  /// If not, `write` takes frames in any order, from several threads at once.
  virtual bool needs_order() const { return true; }
  virtual void write(const Picture& picture, const FrameStamp& stamp) = 0;
  /// Completes and closes the file, which is then ready to be committed.
  virtual void finish() {}
  /// See EncoderSettings::as_arguments. Empty when FFmpeg encodes nothing.
  virtual std::string encoder_arguments() const { return {}; }
};

/// `files` outlives the writer. Throws UsageError or Error.
std::unique_ptr<Writer> open_writer(const WriterSetup& setup, OutputFiles& files);

std::unique_ptr<Writer> open_video_writer(const WriterSetup& setup, OutputFiles& files);
std::unique_ptr<Writer> open_gif_writer(const WriterSetup& setup, OutputFiles& files);
std::unique_ptr<Writer> open_y4m_writer(const WriterSetup& setup, OutputFiles& files);
std::unique_ptr<Writer> open_picture_writer(const WriterSetup& setup, OutputFiles& files);

/// Throws UsageError if tiles of this size make a sheet past the limits.
Size sheet_size(Size tiles, Size tile);

}  // namespace hazegen
