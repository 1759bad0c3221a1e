#pragma once

#include "kernels/flow/flow.h"

namespace hazegen {

/// Writes row `y` of each map that the caller asked for.
void record_maps(const MapViews& maps, int y, const FlowRow& flow);

}  // namespace hazegen
