// Scenes that are drawn as a clean picture, which is then warped like any input.
#pragma once

#include <memory>

#include "kernels/frame_plan.h"

namespace hazegen {

/// Made once for a clip, which is when it bakes what never moves.
class Painter {
 public:
  virtual ~Painter() = default;

  /// The scene in the canvas's format. Several frames may be painted at once.
  virtual SharedPicture paint(const FramePlan& plan) const = 0;

  /// A matte that is white for far, for `--mask distance`; null for a flat scene.
  virtual const Picture* depth() const { return nullptr; }
};

/// `first` is the plan of time 0. Only parameters that cannot be animated may be baked from it.
using PainterFactory = Kernel<std::unique_ptr<Painter>(const FramePlan& first)>;

extern const PainterFactory make_desert;
extern const PainterFactory make_stripes;

}  // namespace hazegen
