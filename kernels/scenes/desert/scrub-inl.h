// Bushes, tufts of dry grass and stones. Each row is cut into plots, which hold one each or none.
#if defined(HAZEGEN_KERNELS_DESERT_SCRUB_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_SCRUB_INL_H
#undef HAZEGEN_KERNELS_DESERT_SCRUB_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_SCRUB_INL_H
#endif

#include "kernels/scenes/desert/road-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// What a plot holds, seen from a pixel.
struct Clump {
  Vec2 p;       ///< From its foot, in its own radii.
  Float pixel;  ///< Likewise.
  Float kind;   ///< From 0 to 1.
  Float there;  ///< 1, or 0 for an empty plot.
};

struct Sowing {
  float plot;    ///< Its width, which must hold the shadow too. These are in heights of the eye.
  float radius;  ///< Of the largest.
  float verge;   ///< They keep this far from the road.
  float share;   ///< Of the plots that hold one.
};

HWY_INLINE bool has_clumps(const Stage& stage, float dip) { return dip > 0.9f * stage.playa; }

constexpr Sowing kScrub{1.7f, 0.27f, 0.55f, 0.4375f};
constexpr Sowing kStones{0.5f, 0.07f, 0.1f, 0.3125f};

/// `p` is from the foot of the row, at the middle of the road, in heights of the eye.
HWY_INLINE Clump clump_at(const Stage& stage, const Sowing& sowing, Vec2 p, float dip,
                          std::uint32_t salt) {
  const Float shift = random(0.0f, salt + 4);
  const Float plot = floor(p.x / sowing.plot + shift);
  const Float x = (plot - shift + 0.42f + 0.16f * random(plot, salt)) * sowing.plot;
  const Float growth = random(plot, salt + 1);
  // They are stunted near the dry lake.
  const Float radius = sowing.radius * mix(0.3f, 1.0f, smoothstep(0.8f, 2.0f, dip / stage.playa)) *
                       (0.3f + 0.7f * growth * growth);
  const Float kind = random(plot, salt + 2);
  const Float clear = step(kRoadHalfWidth + sowing.verge, abs(x + kEyeOffCentre));
  return {Vec2{p.x - x, p.y + 0.08f * (kind - 0.5f)} * (1.0f / radius), stage.pixel / dip / radius,
          kind, clear * step(1 - sowing.share, random(plot, salt + 3))};
}

/// A pool of shade that spreads away from the sun.
HWY_INLINE Float clump_shadow(const Stage& stage, const Clump& clump, Float sun_side,
                              Float ragged) {
  const float stretch = 0.35f * stage.dusk;
  const Float reach = length(
      {(clump.p.x + 0.55f * sun_side) * 0.75f, (clump.p.y + 0.08f + stretch) / (0.28f + stretch)});
  return smoothstep(1.1f, 0.6f, reach + ragged) * clump.there / (1.0f + clump.pixel * clump.pixel);
}

HWY_INLINE Paint scrub(const Stage& stage, Paint behind, Vec2 p, int row, float dip) {
  const std::uint32_t salt = stage.salt(200 + row);
  const Clump bush = clump_at(stage, kScrub, p, dip, salt);
  if (!any(bush.there * (2.5f - length(bush.p)) > 0.0f)) return behind;

  const float pixel = stage.pixel / dip / (0.6f * kScrub.radius);
  const Float side = sun_side_at(stage, p.x * dip);
  const Float grass = step(0.625f, bush.kind);
  const Float reach = length({bush.p.x, bush.p.y * 1.15f});
  const Vec2 own = bush.p + Vec2{bush.kind * 50.0f, 0.0f};
  const Float lumps = fbm(own * 2.2f, 2.2f * pixel, 1, 1, salt);
  const Float leaves = fbm(own * 7.0f, 7 * pixel, 3, 1.15f, salt + 5);
  const Float fan = bush.p.x / (reach + bush.p.y * 0.6f + 0.35f + abs(bush.p.y) * 0.1f);
  const Float stems =
      fbm({fan * 11.0f + bush.kind * 50.0f, reach * 0.9f}, 9 * pixel, 2, 0.9f, salt + 8);
  const Float ragged =
      clamp(mix(0.2f * lumps + 0.15f * leaves + 0.14f * stems, 0.42f * stems + 0.1f * lumps, grass),
            -0.45f, 0.6f);
  const Float underside = bush.p.y + 0.07f - 0.22f * bush.p.x * bush.p.x + 0.06f * leaves;
  const Float amount = coverage(0.9f - reach - ragged, bush.pixel + 0.04f) *
                       coverage(underside, bush.pixel + 0.02f) * bush.there *
                       smoothstep(1.6f, 1.3f, reach);

  const Float sun = saturate(0.2f + 0.65f * bush.p.y + 0.3f * side * bush.p.x - 0.3f * lumps +
                             mix(0.33f * soft_sign(leaves, 0.9f), 0.3f * stems + 0.2f, grass));
  const Rgb green =
      mix(rgb(stage.params.land.cactus_colour), {0.72f, 0.68f, 0.46f}, 0.3f + bush.kind);
  const Rgb straw = rgb(stage.params.land.sand_colour) * Rgb{0.92f, 0.98f, 0.85f};
  const Rgb colour =
      lit(stage, mix(green, straw, grass) * (0.72f - 0.2f * stage.dusk + 0.36f * sun),
          sun * mix(1.0f, 0.8f * sun, stage.dusk));
  const Paint ground = shadow(
      stage, behind, clump_shadow(stage, bush, side, 0.35f * ragged) * (0.9f - 0.3f * grass));
  return cover(ground, at_distance(stage, colour, p.x * dip, dip), amount);
}

HWY_INLINE Paint stones(const Stage& stage, Paint behind, Vec2 p, int row, float dip) {
  const std::uint32_t salt = stage.salt(300 + row);
  const Clump stone = clump_at(stage, kStones, p, dip, salt);
  if (!any(stone.there * (2.3f - length(stone.p)) > 0.0f)) return behind;

  const Float side = sun_side_at(stage, p.x * dip);
  const Relief chips =
      sloped_perlin({stone.p.x * 0.9f + stone.kind * 50.0f, stone.p.y * 1.2f}, salt);
  const Float reach = length({stone.p.x, (stone.p.y - 0.15f) * 1.45f}) + 0.28f * chips.height;
  const Float underside = stone.p.y + 0.12f - 0.14f * stone.p.x * stone.p.x;
  const Float amount = coverage(0.9f - reach, stone.pixel) * coverage(underside, stone.pixel) *
                       stone.there * smoothstep(1.6f, 1.3f, length(stone.p));
  const Float facing = side * (0.7f * stone.p.x + 0.22f * chips.slope.x) + 1.2f * stone.p.y +
                       0.2f * chips.slope.y - 0.3f - 0.4f * stage.dusk;
  const Float sun =
      0.6f * coverage(facing, stone.pixel + 0.1f) + 0.4f * smoothstep(-1.0f, 1.0f, facing);
  const Rgb surface = mix(rgb(stage.params.land.sand_colour) * 0.9f, {0.56f, 0.49f, 0.45f},
                          0.2f + 0.8f * stone.kind);
  const Paint ground = shadow(stage, behind, clump_shadow(stage, stone, side, 0.0f));
  return cover(ground, at_distance(stage, lit(stage, surface, sun), p.x * dip, dip), amount);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
