// What counts as undoing a warp, for the kernels and the reference alike. Lengths are in pixels.
#pragma once

namespace hazegen {

/// A search for the pixel that shows a point ends this close to it.
inline constexpr float kSearchTolerance = 0.002f;

/// A hazed pixel that the inverse misses by more than this lies in a fold, where another pixel
/// shows the same point. Smaller misses come from interpolating the inverse.
inline constexpr float kRoundTripTolerance = 0.5f;

/// Neighbours whose flows differ by more than this have a tear between them, as at the shore of a
/// mirage's pool. What lies in the gap is not seen.
inline constexpr float kTear = 2;

}  // namespace hazegen
