// Soft heat: the mean and the spread of a field over a bundle of rays.
#pragma once

#include "kernels/fields/field.h"

namespace hazegen {

/// The field over some columns of the plan's grid, which is that of the frame's pixels.
extern const Kernel<std::unique_ptr<Field>(Haze field, const Bundle& rays, const FramePlan& plan,
                                           Columns columns, Band band, bool wants_softness)>
    make_soft_field;

}  // namespace hazegen
