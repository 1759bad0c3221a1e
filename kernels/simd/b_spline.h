#pragma once

#include <array>

namespace hazegen {

/// The weights of a cubic B-spline's four control points, a fraction `t` past the second.
inline std::array<float, 4> b_spline_weights(float t) {
  const float s = 1 - t;
  return {s * s * s / 6, 2.0f / 3 - t * t * (1 - t / 2), 2.0f / 3 - s * s * (1 - s / 2),
          t * t * t / 6};
}

}  // namespace hazegen
