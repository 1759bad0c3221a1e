#include "kernels/flow/hot_air.h"

#include <algorithm>

namespace hazegen {

HotAir::HotAir(double excess) {
  // At sea level n - 1 is 0.08 K over the temperature.
  constexpr double kAir = 303;
  deficit_ = 0.08 * (1 / kAir - 1 / (kAir + excess));
}

HotAir::Ray HotAir::trace(double dip, double distance) const {
  const auto bending = [&](double height) { return index_deficit(height) / kLayer; };
  const double turning_height = 2 * kLayer * std::log(critical_angle() / dip);
  Ray ray{kEyeHeight, -dip};
  while (distance > 0) {
    // Runge-Kutta-Nyström, in steps that lengthen where the ray is nearly straight.
    const double climb = std::max(0.1 * kLayer, 0.1 * (ray.height - turning_height));
    const double step = std::min(distance, climb / dip);
    const double k1 = bending(ray.height);
    const double k2 = bending(ray.height + step * (ray.slope / 2 + step * k1 / 8));
    const double k3 = bending(ray.height + step * (ray.slope + step * k2 / 2));
    ray.height += step * (ray.slope + step * (k1 + 2 * k2) / 6);
    ray.slope += step * (k1 + 4 * k2 + k3) / 6;
    distance -= step;
  }
  return ray;
}

}  // namespace hazegen
