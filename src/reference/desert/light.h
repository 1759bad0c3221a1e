// How the land is lit, faded and laid over what is behind it.
#pragma once

#include "reference/desert/noise.h"
#include "reference/desert/stage.h"

namespace hazegen::reference::desert_art {

/// The land painted so far: the picture is `colour` plus `open` times the sky.
struct Paint {
  Rgb colour;
  double open;
};

inline Paint cover(Paint behind, Rgb colour, double amount) {
  return {mix(behind.colour, colour, amount), behind.open * (1.0 - amount)};
}

/// The share of a pixel within a shape, `inside` its edge. The ramp is wide enough to be warped.
inline double coverage(double inside, double pixel) {
  return ease(saturate(inside / (2.2 * pixel) + 0.5));
}

/// The share of a pixel that a line covers, `offset` from its middle. A thin one is faint.
inline double line(double offset, double half_width, double pixel) {
  return coverage(offset + half_width, pixel) - coverage(offset - half_width, pixel);
}

/// Like the sign of x, but passing through 0 over about `width`.
inline double soft_sign(double x, double width) { return x / std::sqrt(x * x + width * width); }

inline Rgb sunlight(const Stage& stage) {
  return mix(Rgb{1.08, 1.05, 1.0}, stage.params.sky.glow_colour * 1.35, 0.8 * stage.dusk);
}

inline Rgb skylight(const Stage& stage) {
  const Rgb sky = mix(stage.params.sky.middle, stage.params.sky.high, 0.6);
  return Rgb{0.44, 0.3, 0.32} * (1 - 0.3 * stage.dusk) + sky * 0.42;
}

/// A surface that gets this much of the sun, from 0 to 1.
inline Rgb lit(const Stage& stage, Rgb surface, double sun) {
  return surface * mix(skylight(stage), sunlight(stage), sun);
}

/// How much of the sun level ground gets.
inline double level_sun(const Stage& stage) { return 0.85 - 0.47 * stage.dusk; }

/// Darkens level ground to what the sky alone gives it.
inline Paint shadow(const Stage& stage, Paint ground, double amount) {
  const Rgb shaded = skylight(stage) * 0.88;
  const Rgb full = mix(skylight(stage), sunlight(stage), level_sun(stage));
  const Rgb ratio{shaded.r / full.r, shaded.g / full.g, shaded.b / full.b};
  return {mix(ground.colour, ground.colour * ratio, amount), ground.open};
}

/// Which side the sun is on for something at x, from -1 to 1.
inline double sun_side_at(const Stage& stage, double x) {
  return mix(stage.sun_side, soft_sign(stage.sun_x - x, 0.14 * stage.half_width),
             std::min(1.5 * stage.dusk, 1.0));
}

/// 1 under a low sun, and 0 far from it.
inline double glare(const Stage& stage, double x) {
  const double aside = (x - stage.sun_x) * (3 * stage.unit);
  return stage.dusk / (1.0 + aside * aside);
}

/// Fades a colour behind this `depth` of air: warm dust at a `height` of 0, and blue at 1.
inline Rgb through_air(const Stage& stage, Rgb colour, double x, double depth, double height) {
  const Params& params = stage.params;
  const Rgb blue = mix(params.sky.middle, params.sky.high, 0.15);
  const Rgb air =
      mix(mix(params.sky.low, blue, height), params.sky.glow_colour, 0.75 * glare(stage, x));
  return mix(air, colour, 1.0 / (1.0 + depth * stage.dust));
}

/// Dust lies along the horizon and hides where the plain meets the mountains.
inline Rgb in_dust(const Stage& stage, Rgb colour, Vec2 p) {
  const double height = p.y * (1 / (0.15 * stage.playa + 0.004));
  const double thin = 1.0 + height * height;
  return through_air(stage, colour, p.x, 2.2 / (thin * std::sqrt(thin)), 0.35);
}

/// Fades what stands on the ground at this dip.
inline Rgb at_distance(const Stage& stage, Rgb colour, double x, double dip) {
  const double depth = 0.007 / (dip * (std::sqrt(stage.unit)) + 0.01);
  return in_dust(stage, through_air(stage, colour, x, depth, 0.1), {x, dip});
}

}  // namespace hazegen::reference::desert_art
