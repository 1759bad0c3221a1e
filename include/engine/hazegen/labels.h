// Warping label masks, whose values must never be blended.
#pragma once

#include <cstdint>
#include <span>

#include "hazegen/image.h"
#include "hazegen/params.h"

namespace hazegen {

/// For each pixel of a `flow` that Engine::draw wrote, the clean pixel nearest to where it looks.
/// Both are counted along the rows from the top left, so hazed[i] = clean[indices[i]] warps labels
/// of any type. Throws UsageError.
HAZEGEN_API void nearest_sources(const ConstImageView& flow, Edge edge,
                                 std::span<std::int32_t> indices);

}  // namespace hazegen
