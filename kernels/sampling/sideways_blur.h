// Soft heat from a field that displaces mostly along the row, and so leaves level edges sharp.
#pragma once

#include <span>

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Blurs each value of the rows by its own sigma. A row is blurred evenly, by passes whose taps lie
/// 1, 2, 4... apart, and each value mixes the two results on either side of its variance. Passes
/// that varied along the row would copy sharp values into blurred ones. The rows trade memory with
/// the spares.
extern const Kernel<void(const float* sigma, int width, Edge edge, std::span<Row> rows,
                         std::span<Row, 2> spares)>
    blur_sideways;

}  // namespace hazegen
