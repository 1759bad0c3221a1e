#pragma once

#include "kernels/flow.h"

namespace hazegen {

/// Divides sampled, premultiplied colours by the alpha sampled with them. Pixels that did not move,
/// and clear ones, take their `original` colour, which the division would not give back exactly.
extern const Kernel<void(const FlowRow& flow, const float* alpha, const float* original, int width,
                         float* colours)>
    unpremultiply;

}  // namespace hazegen
