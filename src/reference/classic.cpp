#include "reference/noise.h"
#include "reference/scenes.h"
#include "reference/sky.h"

namespace hazegen::reference {
namespace {

/// In frame heights. At some sizes a row's centre lies exactly on a hard edge; moving the edge by
/// this much keeps rounding errors from deciding which side the row is on.
constexpr double kTieBreak = 1e-6;

Rgb classic_sky(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const Sky sky(params);
  const double cover =
      sky.cloud(cloud_noise(frame.moment, {uv.x * 3, uv.y * 2})) *
      smoothstep(params.world.horizon, std::max(0.8, params.world.horizon + 0.1), uv.y);
  const double stretch = params.sky.sun_round ? frame.canvas.aspect() : 1;
  return sky.with_sun(sky.with_cloud(sky.gradient(uv.y), cover),
                      {(uv.x - params.sky.sun_x) * stretch, uv.y - params.sky.sun_y});
}

double classic_cactus(const Params& params, double k, Vec2 uv) {
  const double base = params.world.horizon * (0.6 + 0.2 * hash({k, 3}, params.world.seed));
  const double top = base + 0.08 + 0.04 * hash({k, 5}, params.world.seed);
  const double elbow = mix(base, top, 0.6);
  const double side = hash({k, 9}, params.world.seed) > 0.5 ? 1 : -1;
  const double out = (uv.x - (0.2 + 0.3 * k + 0.05 * std::sin(7 * k))) * side;
  const auto upright = [&](double at, double from, double to) {
    return smoothstep(0.008, 0.0024, std::abs(out - at)) * step(from, uv.y) * step(uv.y, to);
  };
  const double upper_arm = smoothstep(0.012, 0, std::abs(uv.y - elbow)) *
                           smoothstep(0, 0.025, out) * smoothstep(0.035, 0, out);
  return std::max({upright(0, base, top), upper_arm, upright(0.03, elbow, elbow + 0.04)});
}

Rgb classic_ground(const Params& params, Vec2 uv) {
  const double grain = value_noise({uv.x * 40, uv.y * 10}, params.world.seed);
  const double dunes = 0.5 + 0.5 * std::sin(uv.x * 25 + value_noise(uv * 8, params.world.seed) * 4);
  Rgb colour = params.land.sand_colour * (0.85 + 0.15 * grain) * (0.9 + 0.1 * dunes) *
               (0.7 + 0.3 * smoothstep(0, params.world.horizon, uv.y));
  const double road = smoothstep(0.02, 0, std::abs(uv.x - 0.5 - 0.05 * std::sin(uv.y * 3)));
  colour = mix(colour, params.land.road_colour, road * 0.6);
  colour = mix(colour, params.land.marking_colour,
               step(0.5, fract((uv.y + kTieBreak) * 15)) * road * 0.3);
  for (int k = 0; k < 3; ++k)
    colour = mix(colour, params.land.cactus_colour, classic_cactus(params, k, uv));
  return colour;
}

Rgb classic(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  if (uv.y <= params.world.horizon + kTieBreak) return classic_ground(params, uv);
  const double ridge = params.world.horizon + 0.08 + 0.08 * std::sin(uv.x * 5 + 1) +
                       0.04 * std::sin(uv.x * 11 + 3) + 0.02 * std::sin(uv.x * 23 + 0.5);
  if (uv.y >= ridge) return classic_sky(frame, uv);
  return mix(params.land.mountain_low, params.land.mountain_high,
             (uv.y - params.world.horizon) / 0.2);
}

}  // namespace

SceneSpec classic_scene(const Frame& /*frame*/, const ForEachRow& /*for_each_row*/) {
  return {.colour = classic, .is_continuous = true};
}

}  // namespace hazegen::reference
