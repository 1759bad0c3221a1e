// Soft heat from a field that displaces mostly along the row, and so leaves level edges sharp.
#pragma once

#include <span>

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Blurs each value of the rows by its own sigma, with passes of three taps that lie 1, 2, 4...
/// apart. The ends go round if `wraps`, and are held otherwise. The rows trade memory with `spare`.
extern const Kernel<void(const float* sigma, int width, bool wraps, std::span<Row> rows,
                         Row& spare)>
    blur_sideways;

}  // namespace hazegen
