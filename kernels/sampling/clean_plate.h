// The picture without its foreground, as a compositor would paint it.
//
// A pixel is h·F + (1 - h)·B, for a holdout h, a foreground F and a background B. F is spread out
// from where h is solid, which leaves B; where too little of B shows, it is spread in from around.
// The haze then changes a pixel by (1 - h) times what it does to B, which has none of F to leak.
#pragma once

#include "kernels/simd/frame_plan.h"

namespace hazegen {

struct CleanPlate {
  Picture background;  ///< In the picture's format.
  /// kGreyFloat: how much of the background shows, on the grid of each plane.
  std::array<Picture, 4> openness;
};

extern const Kernel<CleanPlate(const FramePlan& plan, const Picture& picture,
                               const Picture& holdout)>
    make_clean_plate;

}  // namespace hazegen
