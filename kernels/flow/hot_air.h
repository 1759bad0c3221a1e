// Rays through the thin layer of hot air over the ground. Lengths are in metres, and angles are
// small enough to be slopes.
#pragma once

#include <cmath>

#include "core/mirage_geometry.h"

namespace hazegen {

class HotAir {
 public:
  /// The excess temperature falls by a factor of e over this height.
  static constexpr double kLayer = 0.08;

  /// For ground this many kelvins hotter than the air.
  explicit HotAir(double excess);

  /// How far the refractive index at a height is below that of the air above.
  double index_deficit(double height) const { return deficit_ * std::exp(-height / kLayer); }

  /// Rays that dip more steeply than this reach the ground.
  double critical_angle() const { return std::sqrt(2 * deficit_); }

  struct Ray {
    double height;
    double slope;
  };

  /// Follows a ray that leaves the eye `dip` below the horizontal, which must be more than 0 and
  /// at most the critical angle, for a horizontal distance.
  Ray trace(double dip, double distance = kBackdropDistance) const;

 private:
  double deficit_;
};

}  // namespace hazegen
