// The engine: frames in memory, with no files and no threads of its own. docs/engine.md is its
// manual.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/error.h"
#include "hazegen/image.h"
#include "hazegen/moment.h"
#include "hazegen/param_spec.h"
#include "hazegen/settings.h"

namespace hazegen {

/// The threads that a host lends to one call. By default, the calling thread does all the work.
struct Threads {
  /// How many are free, which decides how finely a frame is cut. The frame does not depend on it.
  int count = 1;
  /// Calls `task` once with each number from 0 up to `tasks`, in any order and on any threads, and
  /// returns when all have. Tasks do not throw, and never wait for each other.
  std::function<void(int tasks, const std::function<void(int)>& task)> parallel_for;
};

/// Each view is empty, or has the frame's size.
struct FrameInputs {
  ConstImageView image;  ///< In the frame's format. Without one, the scene is drawn.
  /// Grey mattes of any depth. They are what --mask-image, --holdout and --depth name.
  ConstImageView mask;
  ConstImageView holdout;
  ConstImageView depth;
  /// The displayed width of a pixel over its height.
  double pixel_aspect = 1;
  /// RGB with alpha, of any depth: what --overlay names.
  ConstImageView overlay;
};

/// Each view that is not empty is filled in, and all have one size. `frame` may share its memory
/// with the image. If only maps are asked for, an image is not warped.
struct FrameOutputs {
  ImageView frame;
  ImageView clean;   ///< In the frame's format: the same, before the haze.
  ImageView flow;    ///< kVectorFloat, in pixels: tilt(x, y) = clean(x + dx, y + dy).
  ImageView st_map;  ///< kVectorFloat: where each pixel looks, from 0 to 1 from the bottom left.
  ImageView mask;    ///< kGreyFloat: where the haze acts, from 0 to 1.
  ImageView tilt;    ///< In the frame's format: `clean` warped by `flow`, with no other optics.
  ImageView blur;    ///< kGreyFloat: the sigma of the round blur, in pixels.
  /// kVectorFloat, in pixels: clean(x, y) = tilt(x + dx, y + dy).
  ImageView inverse_flow;
  /// kGreyFloat: 0 where the warp folds, tears or leaves the picture, and else 1. One map serves
  /// the hazed frame and the clean one.
  ImageView valid;
  ImageView depth;  ///< kGreyFloat: a scene's depth in metres, before the haze.
};

/// A place in a picture, in pixels from the centre of its top left one, with y down.
struct Keypoint {
  double x = 0;
  double y = 0;
  bool visible = true;
};

/// Draws frames, and keeps what they can share. A frame depends only on the arguments of its call,
/// which may all change from one call to the next. Several threads may draw at once.
class HAZEGEN_API Engine {
 public:
  /// `target` is as for resolve_target.
  explicit Engine(std::string_view target = "auto");
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Throws UsageError for a parameter or a view that cannot be, before it writes anything.
  void draw(const Moment& moment, const FrameInputs& inputs, const FrameOutputs& outputs,
            const Threads& threads = {}) const;

  /// Draws the settings at a time in seconds. An image gets the defaults of `--input`.
  void draw(const Settings& settings, double time, const FrameInputs& inputs,
            const FrameOutputs& outputs, const Threads& threads = {}) const;

  /// The haze's optical flow from one frame to the next, from the flows of both. All three are
  /// kVectorFloat: tilt(x, y) = next tilt(x + dx, y + dy), if the clean picture holds still.
  void motion(const ConstImageView& flow, const ConstImageView& next_flow, const ImageView& motion,
              const Threads& threads = {}) const;

  /// Moves points of the clean picture to where they appear in the frame that has this flow. Clears
  /// `visible` for one that is not seen there, since it is outside or hidden by a fold.
  void carry_points(const ConstImageView& flow, std::span<Keypoint> points) const;

  /// The target that runs, as its kernels report it.
  std::string target() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The instruction sets that this build has and this CPU runs, best first.
HAZEGEN_API std::vector<std::string> available_targets();

/// The target that "auto", "reference" or one of those names stands for. Throws UsageError.
HAZEGEN_API std::string resolve_target(std::string_view name);

/// The library's version, such as "0.2.0".
HAZEGEN_API std::string_view version();

}  // namespace hazegen
