#include "reference/flow.h"
#include "reference/noise.h"
#include "reference/phase.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

constexpr double kEyeHeight = 1.7;
constexpr double kLayerHeight = 0.08;
constexpr double kBackdropDistance = 6000;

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

/// The mask, as if nothing stood on a scene's ground.
double ground_mask(const Frame& frame, int x, int y) {
  InputPictures inputs = frame.inputs;
  if (frame.mirage) inputs.scene_haze = &frame.mirage->bare_haze;
  return mask_at({frame.moment, frame.params, frame.air, frame.canvas, inputs}, x, y);
}

/// How much of a scene's ground shows at a point.
double open_at(const Frame& frame, Vec2 point) {
  if (!frame.mirage) return 1;
  double open = 0;
  for_each_tap({point.x, point.y - frame.mirage->top}, Filter::kLinear, Filter::kLinear,
               [&](std::int64_t x, std::int64_t y, double weight) {
                 open += weight * level(frame.mirage->open, 0, x, y);
               });
  return open;
}

}  // namespace

double critical_angle(double heat) { return std::sqrt(2 * (0.08 / 303 - 0.08 / (303 + heat))); }

Flow::Mirror mirage_at(const Frame& frame, int x, int y, const Flow& haze) {
  const Vec2 uv = frame.anchored_uv(x, y);
  const Params& params = frame.params;
  const double critical = critical_angle(params.mirage.heat);
  const double dip_per_height = 2 * std::tan(params.world.fov / 2 * kPi / 180);
  const double dip_per_row = dip_per_height / (frame.canvas.size.height * params.anchor.scale);
  const double dip = (params.world.horizon - uv.y) * dip_per_height;
  if (dip <= 0 || dip >= critical) return {};

  // Cool patches of air, the haze and a fading mask let some rays through to the ground.
  static const Kolmogorov patches(1, 2);
  const double pools = params.mirage.pools;
  const Phase patch = looped(frame.moment, [&](const auto& position, std::uint32_t seed) {
    return patches.at({(uv.x - position(frame.motion("wind"))) * 18, dip / 0.0014},
                      seed ^ 0x9e3779b9, position(frame.motion("boil-time")) * 0.3);
  });
  const double coolness = pools * patch.value;
  const double heat = smoothstep(0, 0.6, ground_mask(frame, x, y));
  const double steepness = dip / critical;
  const double per_row = dip_per_row / critical;
  const double bend = 1 + 0.5 * pools + 0.9 * coolness;
  const double local = steepness * bend + haze.offset.y * per_row + (1 - heat) / 2;
  // The shore is at least as wide as what changes from one row to the next.
  const double cooling =
      pools * patch.gradient.y * patches.slope_over_value() * dip_per_row / 0.0014;
  const double softness = 0.1 + per_row + std::abs(per_row * bend + steepness * 0.9 * cooling);
  const double pool =
      smoothstep(0.8 + softness, 0.8 - softness, local) * smoothstep(1, 0.7, steepness);
  const double seen_dip = (kEyeHeight - height_at_backdrop(dip, critical)) / kBackdropDistance;
  return {.is_in_band = true,
          .cover = pool * heat * params.mirage.opacity *
                   open_at(frame, {x + haze.offset.x, y + haze.offset.y}),
          .dy = haze.offset.y + (seen_dip - dip + 0.15 * coolness * dip) / dip_per_row,
          .sigma = std::hypot(haze.sigma, 0.05 * dip / dip_per_row)};
}

}  // namespace hazegen::reference
