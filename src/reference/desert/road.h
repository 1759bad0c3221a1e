// The road: worn asphalt between gravel shoulders.
#pragma once

#include "reference/desert/ground.h"

namespace hazegen::reference::desert_art {

/// These are in heights of the eye.
constexpr double kRoadHalfWidth = 1.2;
constexpr double kEyeOffCentre = 0.16;

/// Dashes lie in true perspective, and merge into a paler line where they are too small to see.
inline double dashes(const Stage& stage, const Plain& plain) {
  constexpr double kPerUnit = 0.62;
  constexpr double kPainted = 0.45;
  const double pixel = kPerUnit * plain.wide / plain.dip;
  const double offset =
      fract(kPerUnit / plain.dip + 0.45 + 0.2 * random(0.0, stage.salt(30))) - 0.5;
  return mix(kPainted, coverage(kPainted / 2 - std::abs(offset), pixel), resolved(2 * pixel));
}

inline Rgb road(const Stage& stage, const Plain& plain, double aside, Rgb verge) {
  const Params& params = stage.params;
  const double across = aside + kEyeOffCentre;
  const double out = std::abs(across) - kRoadHalfWidth;
  const double pixel = plain.wide * std::sqrt(1.0 + aside * aside);

  const double grit = mottle(plain, aside, 22, 10, 4, 1.25, stage.salt(31));
  const double ragged = mottle(plain, aside, 2.2, 1.6, 5, 0.62, stage.salt(32));
  const double streaks = mottle(plain, aside, 5, 0.1, 3, 0.7, stage.salt(33));
  const double tracks = cos_turns(std::abs(across) * 1.9 - 0.55);
  const double wear = 1.0 + 0.04 * grit + 0.05 * ragged + 0.06 * streaks - 0.06 * tracks;

  const double seam = perlin({aside * 0.7, plain.ahead * 0.9}, stage.salt(34)) + 0.07 * ragged;
  const double cracks = line(seam, 0.0045, 1.3 * plain.deep) *
                        smoothstep(-0.1, 0.5, mottle(plain, aside, 0.8, 0.6, 1, 1, stage.salt(35)));

  const double paint = saturate(0.9 + 0.08 * grit + 0.12 * ragged);
  Rgb surface = params.land.road_colour * wear;
  surface = mix(surface, {0.93, 0.91, 0.86}, line(out + 0.13, 0.026, pixel) * paint);
  surface = mix(surface, params.land.marking_colour,
                line(across, 0.026, pixel) * dashes(stage, plain) * paint);
  Rgb colour = lit(stage, surface * (1.0 - 0.42 * cracks), level_sun(stage));
  // Seen at a grazing angle, asphalt mirrors some of the sky, and so leads into the mirage.
  const double nearness = plain.dip / stage.playa;
  const double sheen = 0.008 / (plain.dip + 0.045) +
                       0.6 / (1.0 + 2.5 * nearness * nearness * nearness) +
                       0.16 * glare(stage, aside * plain.dip) * wear * wear;
  colour = mix(colour, mix(params.sky.middle, params.sky.low, 0.4 + 0.6 * stage.dusk), sheen);

  const Rgb gravel = mix(verge, colour, 0.27) * (1.1 + 0.04 * grit);
  const Rgb shoulder = mix(verge, gravel, smoothstep(0.5, 0.08, out + 0.16 * ragged));
  const double blown_sand = 0.8 * smoothstep(-0.13, 0.13, out + 0.08 * ragged + 0.02 * grit);
  return mix(shoulder, colour,
             coverage(0.03 - out - 0.025 * ragged - 0.007 * grit, pixel) * (1.0 - blown_sand));
}

}  // namespace hazegen::reference::desert_art
