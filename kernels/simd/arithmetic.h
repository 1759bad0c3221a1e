// Small operations on whole Rows, which the stages are joined with. An output may be an input.
#pragma once

#include "kernels/simd/row.h"
#include "kernels/simd/target.h"

namespace hazegen {

/// out = a·b
extern const Kernel<void(const float* a, const float* b, int width, float* out)> multiply_rows;

/// out = base + gain·(to - from)
extern const Kernel<void(const float* base, Gain gain, const float* from, const float* to,
                         int width, float* out)>
    add_difference;

/// The mean of two rows of this width, and over pairs of columns too if `halve`.
extern const Kernel<void(Gain upper, Gain lower, bool halve, int width, float* out)> average_rows;

}  // namespace hazegen
