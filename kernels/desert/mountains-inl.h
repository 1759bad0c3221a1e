// Ranges of mountains, each a silhouette with the shading of eroded ridges.
#if defined(HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#undef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#endif

#include "kernels/desert/light-inl.h"
#include "kernels/desert/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

struct Range {
  float height;
  float peaks;  ///< To a unit, roughly.
  float depth;  ///< Of the air in front.
  float pass;   ///< It sinks to the horizon over this distance from the road, to let the sky down.
  float side;   ///< It is higher on the left at -1, and on the right at 1.
};

constexpr Range kRanges[] = {
    {0.15f, 4.6f, 3.4f, 0.30f, 0.2f},
    {0.19f, 3.8f, 1.4f, 0.55f, 0.45f},
    {0.20f, 3.4f, 0.55f, 0.80f, -0.5f},
    {0.085f, 5.5f, 0.22f, 1.00f, 0.25f},
};
/// No crest is above this many times its range's height.
constexpr float kHighestCrest = 2;

/// Sharp crests and round valleys, about 0 to 1. Each octave slides down the slope of those before
/// it, as gullies do.
HWY_INLINE Relief ridges(Vec2 p, float cells, int octaves, std::uint32_t salt) {
  Relief sum{0.0f, {0.0f, 0.0f}};
  float frequency = 1;
  float amplitude = 0.55f;
  for (int octave = 0; octave < octaves && resolved(2 * cells * frequency) > 0; ++octave) {
    const Relief n = sloped_noise(p * frequency + Vec2{0.43f, 0.29f}, salt + octave);
    const Float side = soft_sign(n.height, 0.015f + 1.2f * cells * frequency);
    const Float weight = amplitude * resolved(2 * cells * frequency);
    sum.height += (1.0f - side * n.height) * weight;
    sum.slope = sum.slope - n.slope * (side * weight * frequency);
    p = p + n.slope * (n.height * (0.16f / frequency));
    frequency *= 2.1f;
    amplitude *= 0.44f;
  }
  return sum;
}

HWY_INLINE Paint mountains(const Stage& stage, Paint behind, Vec2 p, int index) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(10 + index);
  const float cells = stage.pixel * range.peaks;
  const Float across = p.x * range.peaks;
  const Float rise = smoothstep(0.0f, range.pass, abs(p.x) - 0.03f * range.pass);
  const Float massif = range.height * mix(rise, sqrt(rise + 0.01f) - 0.1f, 0.5f) *
                       (1.0f + range.side * soft_sign(p.x, 0.3f));
  if (all(p.y > massif * 1.2f + 2 * stage.pixel)) return behind;

  const Float crest = massif * (ridges({across, 0.0f}, cells, 7, salt).height * 1.15f - 0.15f);
  const Float amount =
      coverage(crest - p.y, 1.15f * stage.pixel) * coverage(p.y + stage.pixel, stage.pixel);
  if (!any(amount > 0.0f)) return behind;

  // The ridges that make the peaks run down the face from them.
  const Float down = (mix(crest, massif * 0.72f, 0.6f) - p.y) * range.peaks;
  const Relief face =
      ridges({across + 0.1f * noise({across * 2.0f, down * 5.0f}, salt + 9), down * 1.15f}, cells,
             6, salt);
  const Float height = saturate(p.y / (massif + 0.01f));
  // Fans of gravel smooth the foot.
  const Vec2 slope = face.slope * mix(0.3f, 1.0f, smoothstep(0.0f, 0.4f, height));
  const Float facing =
      (0.35f - 0.9f * stage.dusk - slope.x * sun_side_at(stage, p.x) - 0.3f * slope.y) /
      sqrt(1.0f + dot(slope, slope));
  const Float sun =
      0.6f * smoothstep(-0.12f, 0.12f, facing) + 0.4f * smoothstep(-0.9f, 1.0f, facing);
  const Rgb rock = mix(rgb(stage.params.mountain_low), rgb(stage.params.mountain_high), sun);
  const Float foot = smoothstep(0.55f, -0.1f, height);
  const Rgb colour =
      mix(rock, lit(stage, rgb(stage.params.sand_colour), sun * level_sun(stage)), 0.35f * foot);
  return cover(
      behind,
      through_air(stage, colour, p.x, range.depth * (1.0f + 0.6f * foot) + 0.3f * foot * foot,
                  1.0f - 0.6f * foot),
      amount);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
