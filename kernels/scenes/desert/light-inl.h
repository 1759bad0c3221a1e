// How the land is lit, faded and laid over what is behind it.
#if defined(HAZEGEN_KERNELS_DESERT_LIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_LIGHT_INL_H
#undef HAZEGEN_KERNELS_DESERT_LIGHT_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_LIGHT_INL_H
#endif

#include "kernels/scenes/desert/noise-inl.h"
#include "kernels/scenes/desert/stage.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The land painted so far: the picture is `colour` plus `open` times the sky.
struct Paint {
  Rgb colour;
  Float open;
};

HWY_INLINE Paint cover(Paint behind, Rgb colour, Float amount) {
  return {mix(behind.colour, colour, amount), behind.open * (1.0f - amount)};
}

/// The share of a pixel within a shape, `inside` its edge. The ramp is wide enough to be warped.
HWY_INLINE Float coverage(Float inside, Float pixel) {
  return ease(saturate(inside / (2.2f * pixel) + 0.5f));
}

/// The share of a pixel that a line covers, `offset` from its middle. A thin one is faint.
HWY_INLINE Float line(Float offset, Float half_width, Float pixel) {
  return coverage(offset + half_width, pixel) - coverage(offset - half_width, pixel);
}

/// Like the sign of x, but passing through 0 over about `width`.
HWY_INLINE Float soft_sign(Float x, Float width) { return x / sqrt(x * x + width * width); }

HWY_INLINE Rgb sunlight(const Stage& stage) {
  return mix(Rgb{1.08f, 1.05f, 1.0f}, rgb(stage.params.sky.glow_colour) * 1.35f, 0.8f * stage.dusk);
}

HWY_INLINE Rgb skylight(const Stage& stage) {
  const Rgb sky = mix(rgb(stage.params.sky.middle), rgb(stage.params.sky.high), 0.6f);
  return Rgb{0.44f, 0.3f, 0.32f} * (1 - 0.3f * stage.dusk) + sky * 0.42f;
}

/// A surface that gets this much of the sun, from 0 to 1.
HWY_INLINE Rgb lit(const Stage& stage, Rgb surface, Float sun) {
  return surface * mix(skylight(stage), sunlight(stage), sun);
}

/// How much of the sun level ground gets.
HWY_INLINE float level_sun(const Stage& stage) { return 0.85f - 0.47f * stage.dusk; }

/// Darkens level ground to what the sky alone gives it.
HWY_INLINE Paint shadow(const Stage& stage, Paint ground, Float amount) {
  const Rgb shaded = skylight(stage) * 0.88f;
  const Rgb full = mix(skylight(stage), sunlight(stage), level_sun(stage));
  const Rgb ratio{shaded.r / full.r, shaded.g / full.g, shaded.b / full.b};
  return {mix(ground.colour, ground.colour * ratio, amount), ground.open};
}

/// Which side the sun is on for something at x, from -1 to 1.
HWY_INLINE Float sun_side_at(const Stage& stage, Float x) {
  return mix(stage.sun_side, soft_sign(stage.sun_x - x, 0.14f * stage.half_width),
             std::min(1.5f * stage.dusk, 1.0f));
}

/// 1 under a low sun, and 0 far from it.
HWY_INLINE Float glare(const Stage& stage, Float x) {
  const Float aside = (x - stage.sun_x) * static_cast<float>(3 * stage.unit);
  return stage.dusk / (1.0f + aside * aside);
}

/// Fades a colour behind this `depth` of air: warm dust at a `height` of 0, and blue at 1.
HWY_INLINE Rgb through_air(const Stage& stage, Rgb colour, Float x, Float depth, Float height) {
  const Params& params = stage.params;
  const Rgb blue = mix(rgb(params.sky.middle), rgb(params.sky.high), 0.15f);
  const Rgb air = mix(mix(rgb(params.sky.low), blue, height), rgb(params.sky.glow_colour),
                      0.75f * glare(stage, x));
  return mix(air, colour, 1.0f / (1.0f + depth * stage.dust));
}

/// Dust lies along the horizon and hides where the plain meets the mountains.
HWY_INLINE Rgb in_dust(const Stage& stage, Rgb colour, Vec2 p) {
  const Float height = p.y * (1 / (0.15f * stage.playa + 0.004f));
  const Float thin = 1.0f + height * height;
  return through_air(stage, colour, p.x, 2.2f / (thin * sqrt(thin)), 0.35f);
}

/// Fades what stands on the ground at this dip.
HWY_INLINE Rgb at_distance(const Stage& stage, Rgb colour, Float x, float dip) {
  const float depth = 0.007f / (dip * static_cast<float>(std::sqrt(stage.unit)) + 0.01f);
  return in_dust(stage, through_air(stage, colour, x, depth, 0.1f), {x, dip});
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
