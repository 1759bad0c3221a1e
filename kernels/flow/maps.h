// The flow as ground truth: one displacement for each pixel.
#pragma once

#include "kernels/flow/flow_row.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// A row's mean ray. Where a pool is more than half opaque, that is the one that it reflects.
class DominantRay {
 public:
  DominantRay(Target target, int width)
      : target_(target), width_(width), dy_(width), sigma_(width) {}

  /// The result lasts until the next call.
  FlowRow of(const FlowRow& flow) const;

 private:
  Target target_;
  int width_;
  Row dy_;
  Row sigma_;
};

/// Writes row `y` of each map that the caller asked for, from a dominant ray.
void record_maps(const MapViews& maps, int y, Columns columns, const FlowRow& ray);

struct MaskMattes;

/// Writes the maps of a frame that is not drawn.
void draw_maps(const FramePlan& plan, const MaskMattes& mattes, const MapViews& maps);

}  // namespace hazegen
