// The sand: a rippled plain, and the dunes that stand on it.
#if defined(HAZEGEN_KERNELS_DESERT_GROUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_GROUND_INL_H
#undef HAZEGEN_KERNELS_DESERT_GROUND_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_GROUND_INL_H
#endif

#include "kernels/scenes/desert/light-inl.h"
#include "kernels/scenes/desert/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// A row of pixels on the plain, in heights of the eye.
struct Plain {
  float dip;
  float ahead;  ///< Foreshortened less than a lens would, so that the distance keeps its texture.
  float wide;   ///< What one pixel covers across,
  float deep;   ///< and ahead.
};

HWY_INLINE Plain plain_at(const Stage& stage, float y) {
  const float dip = std::max(-y, 0.25f * stage.pixel);
  const float ahead = 4 / std::sqrt(dip);
  return {dip, ahead, stage.pixel / dip, ahead * stage.pixel / (2 * dip)};
}

/// Noise that lies on the plain, with this many cells to a unit across and ahead.
HWY_INLINE Float mottle(const Plain& plain, Float aside, float across, float ahead, int octaves,
                        float gain, std::uint32_t salt) {
  return fbm({aside * across, plain.ahead * ahead},
             std::max(plain.wide * across, plain.deep * ahead), octaves, gain, salt);
}

HWY_INLINE Rgb sand(const Stage& stage, const Plain& plain, Float aside) {
  const Float patches = mottle(plain, aside, 0.13f, 0.22f, 5, 0.6f, stage.salt(20));
  const Rgb tint = mix(Rgb{0.95f, 0.88f, 0.84f}, Rgb{1.03f, 1.05f, 1.08f}, 0.5f + 0.6f * patches);

  const Relief swell = sloped_perlin({aside * 0.55f, plain.ahead * 0.75f}, stage.salt(21));
  const Float tilt =
      (swell.slope.y + 0.6f * stage.sun_side * swell.slope.x) * resolved(1.5f * plain.deep);

  // Ripples fork and wander, and have a short steep side in the shade.
  constexpr float kRipples = 10;
  const Float phase = (plain.ahead + 0.16f * aside + 0.36f * swell.height) * kRipples +
                      0.9f * mottle(plain, aside, 2.6f, 2.6f, 2, 0.35f, stage.salt(22));
  const Float trough = 0.5f + 0.5f * sin_turns(phase + 0.11f * sin_turns(phase));
  const Float ripples = (0.3f - trough * trough * trough) *
                        smoothstep(-0.7f, 0.5f, swell.height + patches) *
                        resolved(1.9f * kRipples * plain.deep);

  const Float grain = mottle(plain, aside, 20, 11, 4, 1.0f, stage.salt(23));
  const Float gravel = smoothstep(0.1f, -0.7f, swell.height + patches);
  const Float sun = level_sun(stage) - (0.08f + 0.06f * stage.dusk) * tilt + 0.36f * ripples +
                    (0.035f + 0.07f * gravel) * grain - 0.08f * gravel -
                    0.18f * smoothstep(0.15f, 0.6f, plain.dip);
  return lit(stage, rgb(stage.params.land.sand_colour) * tint, sun);
}

/// From 0 for near to 1 for the horizon and all above it. The sand counts as nearer than the road,
/// because it is cooler: it gets less haze and thinner pools.
HWY_INLINE Float ground_depth(const Stage& stage, Vec2 p) {
  const Float dip = max(-p.y, 0.0f) * static_cast<float>(7 * std::sqrt(stage.unit));
  const Float sand = smoothstep(1.0f, 7.0f, abs(p.x) / (stage.playa + max(-p.y, 0.0f))) *
                     smoothstep(0.0f, 0.6f * stage.playa + 0.01f, -p.y);
  return (1.0f - 0.78f * sand) / (1.0f + dip * dip);
}

constexpr float kHighestDune = 0.7f;
/// Dunes reach forward of their row by this factor, so that the next rows grow on their feet.
constexpr float kDuneLead = 1.21f;

HWY_INLINE bool has_dunes(const Stage& stage, int row, float dip) {
  return row % 3 == 2 && dip > 1.1f * stage.playa && dip < 3.4f * stage.playa + 0.01f;
}

/// `p` is from the foot of the row, at the middle of the road, in heights of the eye.
HWY_INLINE Paint dunes(const Stage& stage, Paint behind, Vec2 p, int row, float dip) {
  const std::uint32_t salt = stage.salt(100 + row);
  const float pixel = stage.pixel / dip;
  const float size = std::min(1.05f - 0.7f * stage.playa / dip, 0.55f);
  const Float along = p.x * (0.095f / size);
  const Float clear = smoothstep(1.8f, 2.2f + 5 * size, abs(p.x));
  const Float height =
      size * clear * (0.75f + 0.5f * clamp(perlin({along * 0.8f, 0.37f}, salt), -1.0f, 1.0f));
  const Float phase = along + 0.45f * perlin({along, 7.5f}, salt) + random(0.0f, salt);
  const Float wave = sin_turns(0.5f * phase);
  const Float peak = 1.0f - sqrt(wave * wave + 0.012f);
  const Float crest = height * (0.25f + 0.75f * peak);
  const Float foot = smoothstep(-0.12f * size, 0.3f * size, p.y);
  const Float amount =
      coverage(crest - p.y, pixel) * foot * saturate(6.0f * clear) * resolved(pixel);
  if (!any(amount > 0.0f)) return behind;

  // The brink snakes down from each peak, and hides the slip face from the sun.
  const Float down = (crest - p.y) / size;
  const Float brink = phase * stage.sun_side + 0.09f * sin_turns(down * 1.3f) - 0.16f * down;
  const Float lee = soft_sign(sin_turns(-brink), 0.02f + 2.5f * pixel / size) *
                    smoothstep(-1.0f, 0.5f, cos_turns(brink));
  const Float sun =
      level_sun(stage) +
      mix(0.2f + 0.15f * stage.dusk, -0.85f * level_sun(stage), 0.5f + 0.5f * lee) * abs(lee) +
      0.1f - 0.25f * down;
  const Rgb colour = lit(stage, rgb(stage.params.land.sand_colour), sun);
  return cover(behind, at_distance(stage, colour, p.x * dip, dip), amount);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
