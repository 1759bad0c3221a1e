// The smooth parts of the classic scene, worked out on coarse grids.
#pragma once

#include "kernels/scenes/classic/chart.h"

namespace hazegen {

// About twelve points to the finest cell of each chart, which keeps its error under a level.
inline constexpr Size kCloudChart{336, 224};
inline constexpr Size kSandChart{496, 224};
inline constexpr Size kRidgeChart{496, 1};

extern const Kernel<Chart(const FramePlan& plan)> chart_clouds;
extern const Kernel<Chart(const FramePlan& plan)> chart_ridge;
extern const Kernel<Chart(const FramePlan& plan)> chart_sand;

}  // namespace hazegen
