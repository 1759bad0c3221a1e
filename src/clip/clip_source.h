// What a clip's frames are made from: its input, its mattes and its schedule.
#pragma once

#include <array>
#include <optional>

#include "clip/output_plan.h"
#include "clip/schedule.h"
#include "hazegen/engine.h"
#include "media/read/matte_reader.h"

namespace hazegen {

/// A shot with its mask image, holdout and depth map.
struct SourceFrame {
  Shot shot;
  std::array<LazyPicture, 3> mattes;

  /// Converts the pictures, which any thread may do.
  FrameInputs inputs() const {
    return {view_of(shot.picture.get()), view_of(mattes[0].get()), view_of(mattes[1].get()),
            view_of(mattes[2].get())};
  }
};

class ClipSource {
 public:
  /// Opens the inputs. `params` outlives the source. Throws UsageError or Error.
  ClipSource(const Params& params, const std::vector<PlannedOutput>& outputs, int threads,
             const std::stop_token& stop, const Notify& notify);

  /// The pictures as they are rendered: in the format of the main output, except that a scene is
  /// never drawn as linear light.
  const PictureSpec& canvas() const { return canvas_; }
  /// The outputs, with the codecs that suit the input.
  const std::vector<PlannedOutput>& outputs() const { return outputs_; }
  const Schedule& schedule() const { return schedule_; }
  /// The number of the first frame.
  std::int64_t first_number() const { return first_number_; }
  /// Nothing unless the input is a video that can be opened again.
  std::optional<SourceRange> range() const;

  std::optional<SourceFrame> next();

 private:
  /// Settles the size and format of the canvas, and returns the part of the input that fills it.
  Crop shape_canvas(const Notify& notify);

  const Params& params_;
  std::unique_ptr<VideoReader> input_;
  std::vector<PlannedOutput> outputs_;
  PictureSpec canvas_;
  bool is_cropped_ = false;
  Schedule schedule_;
  std::optional<Shot> first_shot_;
  std::int64_t first_number_ = 0;
  std::array<std::optional<MatteReader>, 3> mattes_;
};

/// Opens the job's input, if it has one.
std::unique_ptr<VideoReader> open_input(
    const Params& params, int threads, const std::stop_token& stop,
    const Notify& notify = [](const std::string&) {});

}  // namespace hazegen
