// Keeps a foreground sharp, and out of the haze beside it, by never letting a pixel look as far as
// the foreground is.
#pragma once

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// A matte-format picture of each pixel's distance to the holdout, along the axis on which it is
/// further. With `wrap`, distances reach round the edges of the frame.
Picture distance_to_holdout(Target target, const Picture& matte, bool wrap);

/// One row of the flow. `dy` and `blur` may be null.
struct HeldRow {
  float* dx;
  float* dy;
  float* mask;
  float* blur;
};

/// Scales a row back, given its distances to the holdout as a Row.
extern const Kernel<void(const FramePlan& plan, const float* distances, HeldRow row)> hold_out;

}  // namespace hazegen
