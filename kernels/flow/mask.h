// Where the haze acts: the mask's shape, times the mask image, times the square root of the depth,
// less the holdout.
#pragma once

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// What a scene knows of the things that stand in front of its mirage.
struct MirageMattes {
  /// Floats: how much of the ground shows past them, in all the mirage's rows.
  const Picture* open = nullptr;
  int top = 0;  ///< The frame's row at which `open` starts.
  /// If it is not null, the mirage takes this for the depth: that of the bare ground.
  const Picture* depth = nullptr;
};

/// Mattes, each of which may be null.
struct MaskMattes {
  const Picture* image = nullptr;
  const Picture* depth = nullptr;
  bool depth_inverted = false;
  const Picture* holdout = nullptr;
  MirageMattes mirage;
};

/// A holdout counts as solid from this value, since a compressed matte is seldom quite white.
inline constexpr float kSolidHoldout = 0.97f;

/// The mask of row `y`. What varies along the row goes into `values`; `scratch` is another Row.
extern const Kernel<Gain(const FramePlan& plan, const MaskMattes& mattes, int y, float* values,
                         float* scratch)>
    mask_row;

}  // namespace hazegen
