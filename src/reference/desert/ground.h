// The sand: a rippled plain, and the dunes that stand on it.
#pragma once

#include "reference/desert/light.h"
#include "reference/desert/noise.h"

namespace hazegen::reference::desert_art {

/// A row of pixels on the plain, in heights of the eye.
struct Plain {
  double dip;
  double ahead;  ///< Foreshortened less than a lens would, so that the distance keeps its texture.
  double wide;   ///< What one pixel covers across,
  double deep;   ///< and ahead.
};

inline Plain plain_at(const Stage& stage, double y) {
  const double dip = std::max(-y, 0.25 * stage.pixel);
  const double ahead = 4 / std::sqrt(dip);
  return {dip, ahead, stage.pixel / dip, ahead * stage.pixel / (2 * dip)};
}

/// Noise that lies on the plain, with this many cells to a unit across and ahead.
inline double mottle(const Plain& plain, double aside, double across, double ahead, int octaves,
                     double gain, std::uint32_t salt) {
  return fbm({aside * across, plain.ahead * ahead},
             std::max(plain.wide * across, plain.deep * ahead), octaves, gain, salt);
}

inline Rgb sand(const Stage& stage, const Plain& plain, double aside) {
  const double patches = mottle(plain, aside, 0.13, 0.22, 5, 0.6, stage.salt(20));
  const Rgb tint = mix(Rgb{0.95, 0.88, 0.84}, Rgb{1.03, 1.05, 1.08}, 0.5 + 0.6 * patches);

  const Relief swell = sloped_perlin({aside * 0.55, plain.ahead * 0.75}, stage.salt(21));
  const double tilt =
      (swell.slope.y + 0.6 * stage.sun_side * swell.slope.x) * resolved(1.5 * plain.deep);

  // Ripples fork and wander, and have a short steep side in the shade.
  constexpr double kRipples = 10;
  const double phase = (plain.ahead + 0.16 * aside + 0.36 * swell.height) * kRipples +
                       0.9 * mottle(plain, aside, 2.6, 2.6, 2, 0.35, stage.salt(22));
  const double trough = 0.5 + 0.5 * sin_turns(phase + 0.11 * sin_turns(phase));
  const double ripples = (0.3 - trough * trough * trough) *
                         smoothstep(-0.7, 0.5, swell.height + patches) *
                         resolved(1.9 * kRipples * plain.deep);

  const double grain = mottle(plain, aside, 20, 11, 4, 1.0, stage.salt(23));
  const double gravel = smoothstep(0.1, -0.7, swell.height + patches);
  const double sun = level_sun(stage) - (0.08 + 0.06 * stage.dusk) * tilt + 0.36 * ripples +
                     (0.035 + 0.07 * gravel) * grain - 0.08 * gravel -
                     0.18 * smoothstep(0.15, 0.6, plain.dip);
  return lit(stage, stage.params.land.sand_colour * tint, sun);
}

/// From 0 for near to 1 for the horizon and all above it. The sand counts as nearer than the road,
/// because it is cooler: it gets less haze and thinner pools.
inline double ground_depth(const Stage& stage, Vec2 p) {
  const double dip = std::max(-p.y, 0.0) * (7 * std::sqrt(stage.unit));
  const double sand = smoothstep(1.0, 7.0, std::abs(p.x) / (stage.playa + std::max(-p.y, 0.0))) *
                      smoothstep(0.0, 0.6 * stage.playa + 0.01, -p.y);
  return (1.0 - 0.78 * sand) / (1.0 + dip * dip);
}

constexpr double kHighestDune = 0.7;
/// Dunes reach forward of their row by this factor, so that the next rows grow on their feet.
constexpr double kDuneLead = 1.21;

inline bool has_dunes(const Stage& stage, int row, double dip) {
  return row % 3 == 2 && dip > 1.1 * stage.playa && dip < 3.4 * stage.playa + 0.01;
}

/// `p` is from the foot of the row, at the middle of the road, in heights of the eye.
inline Paint dunes(const Stage& stage, Paint behind, Vec2 p, int row, double dip) {
  const std::uint32_t salt = stage.salt(100 + row);
  const double pixel = stage.pixel / dip;
  const double size = std::min(1.05 - 0.7 * stage.playa / dip, 0.55);
  const double along = p.x * (0.095 / size);
  const double clear = smoothstep(1.8, 2.2 + 5 * size, std::abs(p.x));
  const double height =
      size * clear * (0.75 + 0.5 * std::clamp(perlin({along * 0.8, 0.37}, salt), -1.0, 1.0));
  const double phase = along + 0.45 * perlin({along, 7.5}, salt) + random(0.0, salt);
  const double wave = sin_turns(0.5 * phase);
  const double peak = 1.0 - std::sqrt(wave * wave + 0.012);
  const double crest = height * (0.25 + 0.75 * peak);
  const double foot = smoothstep(-0.12 * size, 0.3 * size, p.y);
  const double amount =
      coverage(crest - p.y, pixel) * foot * saturate(6.0 * clear) * resolved(pixel);

  // The brink snakes down from each peak, and hides the slip face from the sun.
  const double down = (crest - p.y) / size;
  const double brink = phase * stage.sun_side + 0.09 * sin_turns(down * 1.3) - 0.16 * down;
  const double lee = soft_sign(sin_turns(-brink), 0.02 + 2.5 * pixel / size) *
                     smoothstep(-1.0, 0.5, cos_turns(brink));
  const double sun =
      level_sun(stage) +
      mix(0.2 + 0.15 * stage.dusk, -0.85 * level_sun(stage), 0.5 + 0.5 * lee) * std::abs(lee) +
      0.1 - 0.25 * down;
  const Rgb colour = lit(stage, stage.params.land.sand_colour, sun);
  return cover(behind, at_distance(stage, colour, p.x * dip, dip), amount);
}

}  // namespace hazegen::reference::desert_art
