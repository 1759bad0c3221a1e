// Bushes, tufts of dry grass and stones. Each row is cut into plots, which hold one each or none.
#pragma once

#include "reference/desert/road.h"

namespace hazegen::reference::desert_art {

/// What a plot holds, seen from a pixel.
struct Clump {
  Vec2 p;        ///< From its foot, in its own radii.
  double pixel;  ///< Likewise.
  double kind;   ///< From 0 to 1.
  double there;  ///< 1, or 0 for an empty plot.
};

struct Sowing {
  double plot;    ///< Its width, which must hold the shadow too. These are in heights of the eye.
  double radius;  ///< Of the largest.
  double verge;   ///< They keep this far from the road.
  double share;   ///< Of the plots that hold one.
};

inline bool has_clumps(const Stage& stage, double dip) { return dip > 0.9 * stage.playa; }

constexpr Sowing kScrub{1.7, 0.27, 0.55, 0.4375};
constexpr Sowing kStones{0.5, 0.07, 0.1, 0.3125};

/// `p` is from the foot of the row, at the middle of the road, in heights of the eye.
inline Clump clump_at(const Stage& stage, const Sowing& sowing, Vec2 p, double dip,
                      std::uint32_t salt) {
  const double shift = random(0.0, salt + 4);
  const double plot = std::floor(p.x / sowing.plot + shift);
  const double x = (plot - shift + 0.42 + 0.16 * random(plot, salt)) * sowing.plot;
  const double growth = random(plot, salt + 1);
  // They are stunted near the dry lake.
  const double radius = sowing.radius * mix(0.3, 1.0, smoothstep(0.8, 2.0, dip / stage.playa)) *
                        (0.3 + 0.7 * growth * growth);
  const double kind = random(plot, salt + 2);
  const double clear = step(kRoadHalfWidth + sowing.verge, std::abs(x + kEyeOffCentre));
  return {Vec2{p.x - x, p.y + 0.08 * (kind - 0.5)} * (1.0 / radius), stage.pixel / dip / radius,
          kind, clear * step(1 - sowing.share, random(plot, salt + 3))};
}

/// A pool of shade that spreads away from the sun.
inline double clump_shadow(const Stage& stage, const Clump& clump, double sun_side, double ragged) {
  const double stretch = 0.35 * stage.dusk;
  const double reach = length(
      {(clump.p.x + 0.55 * sun_side) * 0.75, (clump.p.y + 0.08 + stretch) / (0.28 + stretch)});
  return smoothstep(1.1, 0.6, reach + ragged) * clump.there / (1.0 + clump.pixel * clump.pixel);
}

inline Paint scrub(const Stage& stage, Paint behind, Vec2 p, int row, double dip) {
  const std::uint32_t salt = stage.salt(200 + row);
  const Clump bush = clump_at(stage, kScrub, p, dip, salt);

  const double pixel = stage.pixel / dip / (0.6 * kScrub.radius);
  const double side = sun_side_at(stage, p.x * dip);
  const double grass = step(0.625, bush.kind);
  const double reach = length({bush.p.x, bush.p.y * 1.15});
  const Vec2 own = bush.p + Vec2{bush.kind * 50.0, 0.0};
  const double lumps = fbm(own * 2.2, 2.2 * pixel, 1, 1, salt);
  const double leaves = fbm(own * 7.0, 7 * pixel, 3, 1.15, salt + 5);
  const double fan = bush.p.x / (reach + bush.p.y * 0.6 + 0.35 + std::abs(bush.p.y) * 0.1);
  const double stems =
      fbm({fan * 11.0 + bush.kind * 50.0, reach * 0.9}, 9 * pixel, 2, 0.9, salt + 8);
  const double ragged =
      std::clamp(mix(0.2 * lumps + 0.15 * leaves + 0.14 * stems, 0.42 * stems + 0.1 * lumps, grass),
                 -0.45, 0.6);
  const double underside = bush.p.y + 0.07 - 0.22 * bush.p.x * bush.p.x + 0.06 * leaves;
  const double amount = coverage(0.9 - reach - ragged, bush.pixel + 0.04) *
                        coverage(underside, bush.pixel + 0.02) * bush.there *
                        smoothstep(1.6, 1.3, reach);

  const double sun = saturate(0.2 + 0.65 * bush.p.y + 0.3 * side * bush.p.x - 0.3 * lumps +
                              mix(0.33 * soft_sign(leaves, 0.9), 0.3 * stems + 0.2, grass));
  const Rgb green = mix(stage.params.land.cactus_colour, {0.72, 0.68, 0.46}, 0.3 + bush.kind);
  const Rgb straw = stage.params.land.sand_colour * Rgb{0.92, 0.98, 0.85};
  const Rgb colour = lit(stage, mix(green, straw, grass) * (0.72 - 0.2 * stage.dusk + 0.36 * sun),
                         sun * mix(1.0, 0.8 * sun, stage.dusk));
  const Paint ground =
      shadow(stage, behind, clump_shadow(stage, bush, side, 0.35 * ragged) * (0.9 - 0.3 * grass));
  return cover(ground, at_distance(stage, colour, p.x * dip, dip), amount);
}

inline Paint stones(const Stage& stage, Paint behind, Vec2 p, int row, double dip) {
  const std::uint32_t salt = stage.salt(300 + row);
  const Clump stone = clump_at(stage, kStones, p, dip, salt);

  const double side = sun_side_at(stage, p.x * dip);
  const Relief chips = sloped_perlin({stone.p.x * 0.9 + stone.kind * 50.0, stone.p.y * 1.2}, salt);
  const double reach = length({stone.p.x, (stone.p.y - 0.15) * 1.45}) + 0.28 * chips.height;
  const double underside = stone.p.y + 0.12 - 0.14 * stone.p.x * stone.p.x;
  const double amount = coverage(0.9 - reach, stone.pixel) * coverage(underside, stone.pixel) *
                        stone.there * smoothstep(1.6, 1.3, length(stone.p));
  const double facing = side * (0.7 * stone.p.x + 0.22 * chips.slope.x) + 1.2 * stone.p.y +
                        0.2 * chips.slope.y - 0.3 - 0.4 * stage.dusk;
  const double sun =
      0.6 * coverage(facing, stone.pixel + 0.1) + 0.4 * smoothstep(-1.0, 1.0, facing);
  const Rgb surface =
      mix(stage.params.land.sand_colour * 0.9, {0.56, 0.49, 0.45}, 0.2 + 0.8 * stone.kind);
  const Paint ground = shadow(stage, behind, clump_shadow(stage, stone, side, 0.0));
  return cover(ground, at_distance(stage, lit(stage, surface, sun), p.x * dip, dip), amount);
}

}  // namespace hazegen::reference::desert_art
