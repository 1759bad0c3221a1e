#include "reference/flow.h"
#include "reference/noise.h"

namespace hazegen::reference {
namespace {

constexpr double kEyeHeight = 1.7;
constexpr double kLayerHeight = 0.08;
constexpr double kBackdropDistance = 2000;

/// Where the index is n - Δn·exp(-h / layer), a ray that turns before the ground has the closed
/// form h = lowest + 2·layer·ln cosh(slope·(x - x₀) / (2·layer)), with `slope` far from the ground.
double height_at_backdrop(double dip, double critical) {
  const double slope =
      std::sqrt(dip * dip + critical * critical * std::exp(-kEyeHeight / kLayerHeight));
  const double lowest = 2 * kLayerHeight * std::log(critical / slope);
  const double start =
      std::acosh(std::max(1.0, std::exp((kEyeHeight - lowest) / (2 * kLayerHeight))));
  return lowest + 2 * kLayerHeight *
                      std::log(std::cosh(slope * kBackdropDistance / (2 * kLayerHeight) - start));
}

}  // namespace

double mirage_at(const Frame& frame, Vec2 uv, double haze, double mask) {
  const Params& params = frame.params;
  const double index_drop = 0.08 / 303 - 0.08 / (303 + params.mirage.heat);
  const double critical = std::sqrt(2 * index_drop);
  const double dip_per_height = 2 * std::tan(params.world.fov / 2 * kPi / 180);
  const double dip_per_row = dip_per_height / frame.canvas.size.height;
  const double dip = (params.world.horizon - uv.y) * dip_per_height;
  if (dip <= 0 || dip >= critical) return 0;

  // Cool patches of ground, the haze and a fading mask let some rays through to the ground.
  double patch = 0.55;
  for (int octave = 0; octave < 2; ++octave)
    patch += 5 * centred_octave({uv.x * 15, dip / 0.0007}, octave, params.world.seed);
  const double coolness = std::max(patch * params.mirage.pools, 0.0) + smoothstep(0.6, 0, mask);
  const double steepness = std::max(dip + haze * dip_per_row, 0.0) / critical;
  const double mirrored = smoothstep(1, 0.8, steepness + coolness);
  const double seen_dip = (kEyeHeight - height_at_backdrop(dip, critical)) / kBackdropDistance;
  return mirrored * (seen_dip - dip) / dip_per_row;
}

}  // namespace hazegen::reference
