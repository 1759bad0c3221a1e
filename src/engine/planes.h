// The kernels work on planes. Views that are planes are used where they lie; others are copied.
#pragma once

#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// Null for an empty picture.
inline const Picture* unless_empty(const Picture& picture) {
  return picture.planes[0].data ? &picture : nullptr;
}

/// Copies between two layouts of one size and format.
void copy_in_bands(Target target, const Threads& threads, const ConstImageView& from,
                   const ImageView& to);

/// The view's samples, safe from what is written to `outputs`. Empty for an empty view.
Picture input_planes(const FramePlan& plan, const ConstImageView& view,
                     const FrameOutputs& outputs);

/// Where to draw what is meant for a view. Empty for an empty view.
Picture output_planes(const FramePlan& plan, const ImageView& view);

/// Moves what was drawn in `output_planes` to the view, unless it is there already.
void deliver(const FramePlan& plan, const Picture& planes, const ImageView& view);

}  // namespace hazegen
