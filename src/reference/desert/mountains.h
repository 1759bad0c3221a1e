// Ranges of mountains, each a silhouette with the shading of eroded ridges.
#pragma once

#include "reference/desert/light.h"
#include "reference/desert/noise.h"

namespace hazegen::reference::desert_scene {

struct Range {
  double height;
  double peaks;  ///< To a unit, roughly.
  double depth;  ///< Of the air in front.
  double pass;   ///< It sinks to the horizon over this distance from the road, to let the sky down.
  double side;   ///< It is higher on the left at -1, and on the right at 1.
};

constexpr Range kRanges[] = {
    {0.15, 4.6, 3.4, 0.30, 0.2},
    {0.19, 3.8, 1.4, 0.55, 0.45},
    {0.20, 3.4, 0.55, 0.80, -0.5},
    {0.085, 5.5, 0.22, 1.00, 0.25},
};
/// No crest is above this many times its range's height.
constexpr double kHighestCrest = 2;

/// Sharp crests and round valleys, about 0 to 1. Each octave slides down the slope of those before
/// it, as gullies do.
inline Relief ridges(Vec2 p, double cells, int octaves, std::uint32_t salt) {
  Relief sum{0.0, {0.0, 0.0}};
  double frequency = 1;
  double amplitude = 0.55;
  for (int octave = 0; octave < octaves && resolved(2 * cells * frequency) > 0; ++octave) {
    const Relief n = sloped_noise(p * frequency + Vec2{0.43, 0.29}, salt + octave);
    const double side = soft_sign(n.height, 0.015 + 1.2 * cells * frequency);
    const double weight = amplitude * resolved(2 * cells * frequency);
    sum.height += (1.0 - side * n.height) * weight;
    sum.slope = sum.slope - n.slope * (side * weight * frequency);
    p = p + n.slope * (n.height * (0.16 / frequency));
    frequency *= 2.1;
    amplitude *= 0.44;
  }
  return sum;
}

inline Paint mountains(const Stage& stage, Paint behind, Vec2 p, int index) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(10 + index);
  const double cells = stage.pixel * range.peaks;
  const double across = p.x * range.peaks;
  const double rise = smoothstep(0.0, range.pass, std::abs(p.x) - 0.03 * range.pass);
  const double massif = range.height * mix(rise, std::sqrt(rise + 0.01) - 0.1, 0.5) *
                        (1.0 + range.side * soft_sign(p.x, 0.3));

  const double crest = massif * (ridges({across, 0.0}, cells, 7, salt).height * 1.15 - 0.15);
  const double amount =
      coverage(crest - p.y, 1.15 * stage.pixel) * coverage(p.y + stage.pixel, stage.pixel);

  // The ridges that make the peaks run down the face from them.
  const double down = (mix(crest, massif * 0.72, 0.6) - p.y) * range.peaks;
  const Relief face = ridges(
      {across + 0.1 * noise({across * 2.0, down * 5.0}, salt + 9), down * 1.15}, cells, 6, salt);
  const double height = saturate(p.y / (massif + 0.01));
  // Fans of gravel smooth the foot.
  const Vec2 slope = face.slope * mix(0.3, 1.0, smoothstep(0.0, 0.4, height));
  const double facing =
      (0.35 - 0.9 * stage.dusk - slope.x * sun_side_at(stage, p.x) - 0.3 * slope.y) /
      std::sqrt(1.0 + dot(slope, slope));
  const double sun = 0.6 * smoothstep(-0.12, 0.12, facing) + 0.4 * smoothstep(-0.9, 1.0, facing);
  const Rgb rock = mix(stage.params.mountain_low, stage.params.mountain_high, sun);
  const double foot = smoothstep(0.55, -0.1, height);
  const Rgb colour =
      mix(rock, lit(stage, stage.params.sand_colour, sun * level_sun(stage)), 0.35 * foot);
  return cover(behind,
               through_air(stage, colour, p.x, range.depth * (1.0 + 0.6 * foot) + 0.3 * foot * foot,
                           1.0 - 0.6 * foot),
               amount);
}

}  // namespace hazegen::reference::desert_scene
