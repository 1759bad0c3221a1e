// What counts as undoing a warp, for the kernels and the reference alike. Lengths are in pixels.
#pragma once

namespace hazegen {

/// A search for the pixel that shows a point ends this close to it.
inline constexpr float kSearchTolerance = 0.002f;

/// How far from its start a round trip through the flow and its inverse may end. The promise is
/// 0.05, and the rest is left for samplers that round positions to 1/32, as OpenCV's does.
inline constexpr float kRoundTripTolerance = 0.035f;

/// Neighbours whose flows differ by more than this have a tear between them, as at the shore of a
/// mirage's pool. What lies in the gap is not seen.
inline constexpr float kTear = 2;

}  // namespace hazegen
