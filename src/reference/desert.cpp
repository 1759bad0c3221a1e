#include "reference/desert/clouds.h"
#include "reference/desert/mountains.h"
#include "reference/desert/saguaro.h"
#include "reference/desert/scrub.h"
#include "reference/scenes.h"
#include "reference/sky.h"

namespace hazegen::reference {
namespace desert_art {
namespace {

/// In heights of the frame from the middle of the horizon.
Vec2 from_horizon(const Frame& frame, Vec2 uv) {
  return {(uv.x - 0.5) * frame.canvas.aspect(), uv.y - frame.params.world.horizon};
}

/// The strands are a picture as wide as the frame, whose right end fades into its left.
double strands_in_column(const Frame& frame, const Stage& stage, double column, double v) {
  const Size size = frame.canvas.size;
  const double u = fract((column + 0.5) / size.width);
  const auto at = [&](double across) {
    return cirrus(stage, from_horizon(frame, {across, v}), 1.0 / size.height);
  };
  return std::clamp(u < 0.8 ? at(u) : mix(at(u), at(u - 1), smoothstep(0.8, 1, u)), -0.5, 0.5);
}

double drifting_strands(const Frame& frame, const Stage& stage, Vec2 uv) {
  const auto drifted = [&](double cells) {
    const double u = uv.x + cells / kCloudCellsAcross / frame.canvas.aspect();
    const double column = u * frame.canvas.size.width - 0.5;
    return mix(strands_in_column(frame, stage, std::floor(column), uv.y),
               strands_in_column(frame, stage, std::floor(column) + 1, uv.y), fract(column));
  };
  const Motion drift = frame.moment.motion("cloud-speed");
  if (!frame.moment.loops) return drifted(drift.now);
  const double t = frame.moment.loop_progress;
  const double correlation = std::exp(-20 * drift.per_loop * drift.per_loop);
  return mix(drifted(drift.now), drifted(drift.now - drift.per_loop), t) /
         std::sqrt((1 - t) * (1 - t) + t * t + 2 * t * (1 - t) * correlation);
}

Rgb sky(const Frame& frame, const Stage& stage, Vec2 uv) {
  const Params& params = frame.params;
  const Vec2 p = from_horizon(frame, uv);
  const double up = saturate(p.y / std::max(1 - params.world.horizon, 0.4));
  const Rgb upper = mix(params.sky.middle, params.sky.high, mix(up, ease(up), 0.4));
  const Rgb clear = mix(upper, params.sky.low, std::pow(1 - up, 6));
  const double cover =
      cloud_noise(frame.moment, {p.x * kCloudCellsAcross, p.y * kCloudCellsUp}, kCloudOctaves);
  const double amount = cloud(params, 0.68 * (cover + drifting_strands(frame, stage, uv)) - 0.155) *
                        smoothstep(0.03, 0.4, up);

  const double distance = length(p - from_horizon(frame, {params.sky.sun_x, params.sky.sun_y}));
  const double glow =
      params.weather.sun_glow * (1 + 2 * stage.dusk * (1 - up) * (1 - up)) * (1 + amount);
  const Rgb glowing = mix(with_cloud(params, clear, amount), params.sky.glow_colour,
                          glow / (glow + 0.3 * distance + 1.5 * distance * distance + 1e-4));
  const double core = params.weather.sun_core * params.sky.sun_size * params.sky.sun_size * 2500;
  const double disc =
      smoothstep(-1.25, 1.25, (params.sky.sun_size - distance) * frame.canvas.size.height);
  return mix(glowing, params.sky.sun_colour,
             mix(core / (core + distance * distance + 1e-6), 1.0, disc));
}

/// Hides the steps between levels.
double dither(Size size, Vec2 uv) {
  const auto column = static_cast<int>(uv.x * size.width);
  const auto row = static_cast<int>((1 - uv.y) * size.height);
  return (random(row % 64 * 64 + column % 64, 0) - 0.5) * 2 / 255;
}

Paint land(const Stage& stage, Vec2 p) {
  Paint paint{{0, 0, 0}, 1};
  if (const double amount = coverage(-p.y, stage.pixel); amount > 0) {
    const Plain plain = plain_at(stage, p.y);
    const double aside = p.x / plain.dip;
    const Rgb colour = road(stage, plain, aside, sand(stage, plain, aside));
    paint = cover(paint, at_distance(stage, colour, p.x, plain.dip), amount);
  }
  for (int index = 0; index < std::ssize(kRanges) && p.y > -4 * stage.pixel; ++index) {
    for (int coat = 0; coat < kPeakPlots; ++coat) paint = mountains(stage, paint, p, index, coat);
  }
  for (int row = 0; row < kDesertRows; ++row) {
    const double dip = dip_of_row(row);
    const Vec2 from_foot{p.x / dip, p.y / dip + 1};
    if (const double foot = kDuneLead * dip; has_dunes(stage, row, foot)) {
      paint = dunes(stage, paint, {p.x / foot, p.y / foot + 1}, row, foot);
    }
    for (const Saguaro& plant : stage.saguaros) {
      if (plant.row == row) paint = saguaro(stage, paint, p, plant);
    }
    if (!has_clumps(stage, dip) || std::abs(from_foot.y) > 0.6) continue;
    paint = scrub(stage, stones(stage, paint, from_foot, row, dip), from_foot, row, dip);
  }
  return paint;
}

}  // namespace
}  // namespace desert_art

Rgb desert(const Frame& frame, Vec2 uv) {
  using namespace desert_art;
  const Stage stage(frame);
  const auto [colour, open] = land(stage, from_horizon(frame, uv) * (1 / stage.unit));
  const Rgb front{saturate(colour.r), saturate(colour.g), saturate(colour.b)};
  if (open == 0) return front;
  return front + (sky(frame, stage, uv) + Rgb{1, 1, 1} * dither(frame.canvas.size, uv)) * open;
}

double desert_depth(const Frame& frame, Vec2 uv) {
  using namespace desert_art;
  const Stage stage(frame);
  const Vec2 p = from_horizon(frame, uv) * (1 / stage.unit);
  double depth = ground_depth(stage, p);
  for (const Saguaro& plant : stage.saguaros) depth *= shelter(stage, plant, p);
  return depth;
}

SceneSpec desert_scene() { return {desert, desert_depth}; }

}  // namespace hazegen::reference
