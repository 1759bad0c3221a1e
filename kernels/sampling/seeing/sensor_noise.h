#pragma once

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Adds `amount` of the shot and read noise to one colour of row `y`, in linear light.
extern const Kernel<void(const FramePlan& plan, int y, int colour, Gain amount, float* light)>
    add_sensor_noise;

}  // namespace hazegen
