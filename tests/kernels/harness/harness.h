// Checks or times one kernel at a time against the reference, on each target.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "kernels/simd/frame_plan.h"
#include "reference/maths.h"

namespace hazegen::test {

/// x86 estimates a root or a reciprocal to 4e-4, and a kernel may take a few in a row.
inline constexpr double kEstimateError = 2e-3;
/// A sum of a few dozen floats, relative to its largest term.
inline constexpr double kSumError = 32 * 0x1p-24;

/// The arguments of a frame, in the forms that the kernels and the reference take.
class Stage {
 public:
  using Values = std::vector<std::pair<std::string, std::string>>;

  Stage(const Canvas& its_canvas, const Values& values);

  FramePlan plan(Target target) const { return {target, canvas, moment, air, threads_, pool_}; }
  reference::Frame frame() const { return {moment, moment.params, air, canvas, inputs}; }
  Band rows() const { return {0, canvas.size.height}; }

  Canvas canvas;
  Moment moment;
  Air air;
  InputPictures inputs;
  std::string description;

 private:
  Threads threads_;
  PicturePool pool_;
};

/// Two ways to fill a picture, which starts at zero.
struct Comparison {
  std::string name;
  /// Layers of the canvas's size, one under another.
  int layers = 1;
  PixelFormat format = kGreyFloat;
  double bound = 0;  ///< In the format's levels.
  /// Whether a sample may also be off by as much as it differs from those around it.
  bool has_hard_edges = false;
  std::function<void(const Picture& out)> reference;
  std::function<void(Target target, const Picture& out)> kernel;
};

class Harness {
 public:
  /// Only the comparisons whose names start with `prefix` run.
  Harness(bool times, std::string prefix) : times_(times), prefix_(std::move(prefix)) {}

  void run(const Stage& stage, const Comparison& comparison);

  int runs() const { return runs_; }
  int failures() const { return failures_; }

 private:
  bool times_;
  std::string prefix_;
  int runs_ = 0;
  int failures_ = 0;
};

/// Calls visit(x, y) for each point.
template <class Visit>
void for_each_pixel(Size size, const Visit& visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(x, y);
  }
}

/// A reference::ForEachRow on this thread.
using reference::rows_in_order;

/// Unrelated samples, from 0 to the top level.
Picture noise_picture(Size size, const PixelFormat& format, unsigned seed = 1);

/// The fields, the masks, the mirage and the scenes.
void compare_drawing(Harness& harness, Size size);
/// The sampler, the pyramid, the clean plate, the RGB writer and the copy between layouts.
void compare_sampling(Harness& harness, Size size);

}  // namespace hazegen::test
