#pragma once

#include <cmath>
#include <numbers>

namespace hazegen {

/// The way that a direction in degrees points, with y up.
struct Heading {
  explicit Heading(double degrees)
      : x(std::cos(degrees * std::numbers::pi / 180)),
        y(std::sin(degrees * std::numbers::pi / 180)) {
    // Exactly zero at right angles, so that a sideways field stays out of the vertical.
    if (std::abs(x) < 1e-12) x = 0;
    if (std::abs(y) < 1e-12) y = 0;
  }

  double x;
  double y;
};

}  // namespace hazegen
