#pragma once

#include "hazegen/image.h"
#include "kernels/simd/bands.h"
#include "kernels/simd/target.h"

namespace hazegen {

/// Copies a band's rows between two layouts of one size and format.
extern const Kernel<void(const ConstImageView& from, const ImageView& to, Band band)> copy_band;

/// Whether each channel is a plane of aligned samples, which kernels can use as it is.
bool is_planar(const ConstImageView& view);

}  // namespace hazegen
