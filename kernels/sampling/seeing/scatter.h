// Spreads each pixel's light by the core of its own point-spread function.
#pragma once

#include <span>

#include "kernels/sampling/seeing/psf_cores.h"

namespace hazegen {

/// Writes the light that reaches some rows from each of 2 to 5 float planes, to the top
/// of each of `sums`. `cores` has the rows of nodes that the core reaches from them.
extern const Kernel<void(const PsfLayout& layout, const NodeValues& cores,
                         std::span<const Plane> planes, Band rows, std::span<const Picture> sums)>
    scatter_cores;

}  // namespace hazegen
