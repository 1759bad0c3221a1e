// Small operations on whole Rows, which the stages are joined with. An output may be an input.
#pragma once

#include "kernels/simd/row.h"
#include "kernels/simd/target.h"

namespace hazegen {

/// out = a·b, a + b, the greater of them, and √(a² + b²).
extern const Kernel<void(Gain a, Gain b, int width, float* out)> multiply_rows;
extern const Kernel<void(Gain a, Gain b, int width, float* out)> add_rows;
extern const Kernel<void(Gain a, Gain b, int width, float* out)> max_rows;
extern const Kernel<void(Gain a, Gain b, int width, float* out)> hypot_rows;

/// values += amount·(target - values)
extern const Kernel<void(Gain target, Gain amount, int width, float* values)> mix_towards;

/// out = base + gain·(to - from)
extern const Kernel<void(const float* base, Gain gain, const float* from, const float* to,
                         int width, float* out)>
    add_difference;

/// The mean of two rows of this width, and over pairs of columns too if `halve`.
extern const Kernel<void(Gain upper, Gain lower, bool halve, int width, float* out)> average_rows;

}  // namespace hazegen
