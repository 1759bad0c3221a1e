#pragma once

#include "kernels/flow/flow_row.h"
#include "kernels/simd/target.h"

namespace hazegen {

/// Alpha counts as clear up to half a level, and for floats half a level of 16 bits.
inline float clear_alpha(const PixelFormat& format) { return format.is_float() ? 0x1p-17f : 0.5f; }

/// Divides sampled, premultiplied colours by the alpha sampled with them. Pixels whose alpha is at
/// most `clear` have no colour to recover, and take their `original` one.
extern const Kernel<void(const float* alpha, float clear, const float* original, int width,
                         float* colours)>
    unpremultiply;

/// Gives back their `original` values to pixels that neither moved nor blurred. Sampling does not,
/// where it divides by alpha or meets a float that is not finite.
extern const Kernel<void(const FlowRow& flow, const float* original, int width, float* values)>
    restore_unmoved;

}  // namespace hazegen
