// Scalar functions that the standard library lacks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numbers>

namespace hazegen {

/// Radians to the turn.
inline constexpr double kTau = 2 * std::numbers::pi;

/// As in GLSL, and also when `from` is greater than `to`.
inline double smoothstep(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// The remainder from 0 up to `period`, also for a negative `index`.
constexpr std::int64_t floor_mod(std::int64_t index, std::int64_t period) {
  return (index % period + period) % period;
}

}  // namespace hazegen
