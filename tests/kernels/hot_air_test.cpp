#include "kernels/flow/hot_air.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace hazegen {
namespace {

TEST_CASE("a ray keeps Snell's invariant, n·cos(angle), all along its path") {
  const HotAir air(35);
  const auto invariant = [&](HotAir::Ray ray) {
    return (1 - air.index_deficit(ray.height)) * std::cos(std::atan(ray.slope));
  };
  for (const double steepness : {0.2, 0.6, 0.99}) {
    const double dip = steepness * air.critical_angle();
    for (int metres = 10; metres <= 2000; metres += 10) {
      const double drift = invariant(air.trace(dip, metres)) - invariant({kEyeHeight, -dip});
      CHECK(std::abs(drift) < 1e-3 * air.index_deficit(0));
    }
  }
}

TEST_CASE("a ray at the critical angle, sqrt(2·Δn), just grazes the ground") {
  const HotAir air(35);
  CHECK(air.index_deficit(0) * 1e5 == doctest::Approx(2.734).epsilon(1e-3));
  const auto lowest = [&](double dip) {
    double height = kEyeHeight;
    for (int metres = 1; metres < 600; ++metres)
      height = std::min(height, air.trace(dip, metres).height);
    return height;
  };
  const double critical = std::sqrt(2 * air.index_deficit(0));
  CHECK(std::abs(lowest(critical)) < 1e-3);
  CHECK(lowest(0.9 * critical) > 0.015);
  CHECK(air.trace(0.9 * critical).slope / critical == doctest::Approx(0.9).epsilon(1e-4));
}

}  // namespace
}  // namespace hazegen
