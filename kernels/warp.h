// Puts the haze on a picture, on its own planes and at its own depth.
#pragma once

#include "kernels/flow.h"
#include "kernels/source.h"

namespace hazegen {

void warp(const FramePlan& plan, const Source& source, const FlowInputs& inputs,
          const Picture& frame);

}  // namespace hazegen
