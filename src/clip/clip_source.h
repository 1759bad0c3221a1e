// What a clip's frames are made from: its input, its side inputs and its schedule.
#pragma once

#include <optional>

#include "clip/canvas.h"
#include "clip/schedule.h"
#include "clip/side_inputs.h"

namespace hazegen {

/// A shot with its mattes and its overlay.
struct SourceFrame {
  Shot shot;
  SidePictures side;
  SidePictures next_side;  ///< At the shot's `next_time`, if motion is written.

  /// These convert the pictures, which any thread may do.
  FrameInputs inputs() const { return side.beside(view_of(shot.picture.get())); }
  /// What the next frame's flow is drawn from. No flow depends on the image, so it is this shot's.
  FrameInputs next_inputs() const { return next_side.beside(view_of(shot.picture.get())); }
};

class ClipSource {
 public:
  /// Opens the inputs. `params` outlives the source. Throws UsageError or Error.
  ClipSource(const Params& params, const std::vector<PlannedOutput>& outputs, int threads,
             const std::stop_token& stop, const Notify& notify);

  /// The pictures as they are rendered.
  const PictureSpec& canvas() const { return canvas_.picture; }
  /// Whether --crop or --channels has changed the pictures, so that the input's other layers no
  /// longer go with them.
  bool is_reshaped() const;
  /// The outputs, with the codecs that suit the input.
  const std::vector<PlannedOutput>& outputs() const { return outputs_; }
  const Schedule& schedule() const { return schedule_; }
  /// The number of the first frame.
  std::int64_t first_number() const { return first_number_; }
  /// Nothing unless the input is a video that can be opened again.
  std::optional<SourceRange> range() const;

  std::optional<SourceFrame> next();
  /// The pictures that show at a time, in any order. Not to be mixed with `next`.
  SourceFrame at(double time);

 private:
  double measure_length() const;

  const Params& params_;
  std::unique_ptr<VideoReader> input_;
  std::vector<PlannedOutput> outputs_;
  CanvasPlan canvas_;
  Schedule schedule_;
  SideInputs side_inputs_;
  bool wants_next_;
  std::stop_token stop_;
  std::optional<Shot> first_shot_;
  std::int64_t first_number_ = 0;
};

/// Opens the job's input, if it has one.
std::unique_ptr<VideoReader> open_input(
    const Params& params, int threads, const std::stop_token& stop,
    const Notify& notify = [](const std::string&) {});

}  // namespace hazegen
