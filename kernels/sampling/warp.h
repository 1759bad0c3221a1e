// Puts the haze on a picture, on its own planes and at its own depth.
#pragma once

#include "kernels/flow/flow.h"
#include "kernels/sampling/source.h"

namespace hazegen {

void warp(const FramePlan& plan, const Source& source, const FlowInputs& inputs,
          const OutputPictures& outputs);

}  // namespace hazegen
