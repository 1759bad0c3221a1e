#include "art/desert/reflection.h"

#include <algorithm>

namespace hazegen {

MirageRows MirageRows::of(const Params& params, Size frame, double critical_angle) {
  // Rows come in blocks, so that keyframes seldom change them and repaint the land.
  constexpr int kBlock = 4;
  if (params.mirage.heat == 0) return {};
  const AnchorParams& anchor = params.anchor;
  const double horizon =
      (0.5 - anchor.y - (params.world.horizon - 0.5) * anchor.scale) * frame.height;
  const double rows_per_slope = focal_length(params.world) * anchor.scale * frame.height;
  const double depth = critical_angle * rows_per_slope;
  if (horizon >= frame.height || horizon + depth <= 0) return {};

  const double haze = 2 + 3 * params.haze.strength * anchor.scale * frame.width;
  const double fold = kEyeHeight / kBackdropDistance * rows_per_slope;
  // Dispersion lengthens the way to the reflection for blue, and shortens it for red.
  const double spread = 2 * params.optics.dispersion * depth;
  const auto row = [&](double blocks) {
    return static_cast<int>(std::clamp<double>(blocks * kBlock, 0, frame.height));
  };
  const auto row_after = [&](double at) { return row(std::max(std::ceil(at / kBlock), 1.0)); };
  return {
      .top = row(std::floor((horizon - depth - spread - haze) / kBlock)),
      .backdrop_end = row_after(horizon + std::clamp(spread - depth, fold, fold + depth) + haze),
      .end = row_after(horizon + fold + depth + haze)};
}

// A ray that turns at the ground seems to come from an eye as far below it.
double reflection_lift(double distance) {
  return 2 * kEyeHeight * std::max(1 / distance - 1 / kBackdropDistance, 0.0);
}

int reflection_lift_rows(const Camera& camera, double distance) {
  return static_cast<int>(
      std::lround(std::min<double>(reflection_lift(distance) / camera.pixel, camera.size.height)));
}

}  // namespace hazegen
