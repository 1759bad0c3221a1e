// Puts the haze on a picture, on its own planes and at its own depth.
#pragma once

#include "kernels/flow/mask.h"
#include "kernels/sampling/source.h"

namespace hazegen {

void warp(const FramePlan& plan, const Source& source, const MaskMattes& mattes,
          const OutputPictures& outputs, const MapViews& maps, const Backdrop& backdrop = {});

}  // namespace hazegen
