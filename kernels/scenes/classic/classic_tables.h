// The smooth parts of the classic scene, worked out as lookup tables.
#pragma once

#include "kernels/scenes/classic/lookup_table.h"

namespace hazegen {

// About twelve points per cell of the finest noise, which keeps the error under one 8-bit level.
inline constexpr Size kCloudTableSize{336, 224};
inline constexpr Size kSandTableSize{496, 224};
inline constexpr Size kRidgeTableSize{496, 1};

extern const Kernel<LookupTable(const FramePlan& plan)> tabulate_clouds;
extern const Kernel<LookupTable(const FramePlan& plan)> tabulate_ridge;
extern const Kernel<LookupTable(const FramePlan& plan)> tabulate_sand;

}  // namespace hazegen
