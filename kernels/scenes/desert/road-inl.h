// The road: worn asphalt between gravel shoulders.
#if defined(HAZEGEN_KERNELS_DESERT_ROAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_ROAD_INL_H
#undef HAZEGEN_KERNELS_DESERT_ROAD_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_ROAD_INL_H
#endif

#include "kernels/scenes/desert/ground-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// These are in heights of the eye.
constexpr float kRoadHalfWidth = 1.2f;
constexpr float kEyeOffCentre = 0.16f;

/// Dashes lie in true perspective, and merge into a paler line where they are too small to see.
HWY_INLINE Float dashes(const Stage& stage, const Plain& plain) {
  constexpr float kPerUnit = 0.62f;
  constexpr float kPainted = 0.45f;
  const float pixel = kPerUnit * plain.wide / plain.dip;
  const Float offset =
      fract(kPerUnit / plain.dip + 0.45f + 0.2f * random(0.0f, stage.salt(30))) - 0.5f;
  return mix(kPainted, coverage(kPainted / 2 - abs(offset), pixel), resolved(2 * pixel));
}

HWY_INLINE Rgb road(const Stage& stage, const Plain& plain, Float aside, Rgb verge) {
  const Params& params = stage.params;
  const Float across = aside + kEyeOffCentre;
  const Float out = abs(across) - kRoadHalfWidth;
  const Float pixel = plain.wide * sqrt(1.0f + aside * aside);
  if (all(out > 0.9f + 2.0f * pixel)) return verge;

  const Float grit = mottle(plain, aside, 22, 10, 4, 1.25f, stage.salt(31));
  const Float ragged = mottle(plain, aside, 2.2f, 1.6f, 5, 0.62f, stage.salt(32));
  const Float streaks = mottle(plain, aside, 5, 0.1f, 3, 0.7f, stage.salt(33));
  const Float tracks = cos_turns(abs(across) * 1.9f - 0.55f);
  const Float wear = 1.0f + 0.04f * grit + 0.05f * ragged + 0.06f * streaks - 0.06f * tracks;

  const Float seam = perlin({aside * 0.7f, plain.ahead * 0.9f}, stage.salt(34)) + 0.07f * ragged;
  const Float cracks =
      line(seam, 0.0045f, 1.3f * plain.deep) *
      smoothstep(-0.1f, 0.5f, mottle(plain, aside, 0.8f, 0.6f, 1, 1, stage.salt(35)));

  const Float paint = saturate(0.9f + 0.08f * grit + 0.12f * ragged);
  Rgb surface = rgb(params.land.road_colour) * wear;
  surface = mix(surface, {0.93f, 0.91f, 0.86f}, line(out + 0.13f, 0.026f, pixel) * paint);
  surface = mix(surface, rgb(params.land.marking_colour),
                line(across, 0.026f, pixel) * dashes(stage, plain) * paint);
  Rgb colour = lit(stage, surface * (1.0f - 0.42f * cracks), level_sun(stage));
  // Seen at a grazing angle, asphalt mirrors some of the sky, and so leads into the mirage.
  const float nearness = plain.dip / stage.playa;
  const Float sheen = 0.008f / (plain.dip + 0.045f) +
                      0.6f / (1.0f + 2.5f * nearness * nearness * nearness) +
                      0.16f * glare(stage, aside * plain.dip) * wear * wear;
  colour = mix(colour, mix(rgb(params.sky.middle), rgb(params.sky.low), 0.4f + 0.6f * stage.dusk),
               sheen);

  const Rgb gravel = mix(verge, colour, 0.27f) * (1.1f + 0.04f * grit);
  const Rgb shoulder = mix(verge, gravel, smoothstep(0.5f, 0.08f, out + 0.16f * ragged));
  const Float blown_sand = 0.8f * smoothstep(-0.13f, 0.13f, out + 0.08f * ragged + 0.02f * grit);
  return mix(shoulder, colour,
             coverage(0.03f - out - 0.025f * ragged - 0.007f * grit, pixel) * (1.0f - blown_sand));
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
