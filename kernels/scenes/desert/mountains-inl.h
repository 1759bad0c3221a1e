// Ranges of mountains. Each is a line of overlapping peaks, with ridges that fan out from the top.
#if defined(HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#undef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#endif

#include "kernels/scenes/desert/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

struct Range {
  float height;
  float plot;   ///< The distance from one peak to the next.
  float depth;  ///< Of the air in front.
  float pass;   ///< The peaks dwindle over this distance from the road, to let the sky down.
  float side;   ///< It is higher on the left at -1, and on the right at 1.
};

constexpr Range kRanges[] = {
    {0.115f, 0.15f, 3.0f, 0.20f, 0.1f},
    {0.165f, 0.22f, 1.1f, 0.60f, 0.3f},
    {0.165f, 0.26f, 0.38f, 0.95f, -0.5f},
    {0.055f, 0.13f, 0.2f, 0.90f, 0.2f},
};
/// No crest is above this many times its range's height.
constexpr float kHighestCrest = 2;
/// A peak spreads over this many plots, so a range takes as many coats of paint.
constexpr int kPeakPlots = 3;

/// Sharp crests and round gullies, about 0 on average.
HWY_INLINE Relief ridges(Vec2 p, float cells, std::uint32_t salt) {
  Relief sum{0.0f, {0.0f, 0.0f}};
  Vec2 frequency{1.0f, 1.0f};
  float amplitude = 1;
  for (int octave = 0; octave < 7 && resolved(2 * cells) > 0; ++octave) {
    const Relief n =
        sloped_perlin({p.x * frequency.x + 0.43f, p.y * frequency.y + 0.29f}, salt + octave);
    const Float side = soft_sign(n.height, 0.02f + 1.6f * cells);
    const Float weight = amplitude * resolved(2 * cells);
    sum.height += (0.35f - side * n.height) * weight;
    sum.slope = sum.slope - n.slope * (side * weight * frequency.x);
    // Small ridges branch off the large ones.
    p.x += 0.1f * n.height / frequency.x;
    frequency = {frequency.x * 2.0f, frequency.y * 2.4f};
    cells *= 2.2f;
    amplitude *= 0.45f;
  }
  return sum;
}

/// The peak whose plots a pixel is in.
struct Peak {
  Vec2 p;  ///< From its foot, in its half widths across and its heights up.
  Float height;
  Float name;  ///< From 0 to 1. It picks the ridges and the lean.
  Float top;   ///< How long and blunt the summit is.
  float width;
  std::uint32_t salt;
};

HWY_INLINE Peak peak_at(const Stage& stage, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(50 + kPeakPlots * index + coat);
  const float width = kPeakPlots * range.plot;
  const Float shift =
      (static_cast<float>(coat) + random(0.0f, stage.salt(10 + index))) / kPeakPlots;
  const Float plot = floor(point.x / width + shift);
  const Float middle = (plot + 0.5f - shift) * width;
  const Float stature =
      (0.5f + 0.6f * random(plot, salt + 1)) * (1.0f + range.side * soft_sign(middle, 0.3f));
  const auto pass = static_cast<float>(range.pass * stage.breadth * stage.breadth);
  const Float height =
      range.height * stature * mix(0.02f, 1.0f, smoothstep(0.0f, pass, abs(middle)));
  return {{(point.x - middle) * (2 / width), point.y / height},
          height,
          random(plot, salt),
          0.02f + 0.22f * random(plot, salt + 2),
          width,
          salt};
}

/// Across the peak from its summit, which leans either way.
HWY_INLINE Float from_summit(const Peak& peak) {
  return peak.p.x + (peak.name - 0.5f) * 0.5f * (1.0f - peak.p.x * peak.p.x);
}

/// The ridges at a share of the peak's height.
HWY_INLINE Relief peak_face(const Stage& stage, const Peak& peak, Float up) {
  const Float down = max(1.0f - up, -0.2f);
  const Float fan = 2.6f * peak.p.x / (0.45f + 0.6f * down);
  return ridges({fan + 40.0f * peak.name, 1.25f * down}, 7 * stage.pixel / peak.width, peak.salt);
}

/// The share of the pixel that is under the crest and above the plain.
HWY_INLINE Float silhouette(const Stage& stage, const Range& range, const Peak& peak, Vec2 point) {
  const Float flank = saturate((1.0f - length({from_summit(peak), peak.top})) / (1.0f - peak.top));
  const Float cone = 0.9f * flank * (0.45f + 0.55f * flank);
  const Relief rough = peak_face(stage, peak, cone);
  const auto gap = static_cast<float>(0.025 + 0.35 * range.pass * stage.breadth);
  const Float pass = smoothstep(0.0f, gap, abs(point.x) - 0.015f);
  const Float crest = peak.height * (cone + 0.22f * flank * rough.height) * pass;
  // A steep crest crosses more rows within one pixel.
  const Float own_slope = (1.0f + flank * (2.2f + 2.2f * length(rough.slope))) / peak.width;
  const Float slope = peak.height * (own_slope + 6.0f * cone * pass * (1.0f - pass) / gap);
  const Float under = coverage(crest - point.y, stage.pixel * min(length({1.0f, slope}), 3.5f));
  const Float plain = coverage(-0.5f * stage.pixel - point.y, stage.pixel);
  return saturate(under - plain) * smoothstep(0.0f, 0.03f, flank * pass);
}

HWY_INLINE Rgb rock(const Stage& stage, const Peak& peak, Vec2 point) {
  const Relief face = peak_face(stage, peak, peak.p.y);
  // Fans of gravel smooth the foot.
  const Float rugged = mix(0.25f, 0.68f, smoothstep(0.0f, 0.45f, peak.p.y));
  const Float outwards = soft_sign(from_summit(peak), 0.1f + 0.3f * saturate(1.0f - peak.p.y));
  const Float facing = (outwards - rugged * face.slope.x) * sun_side_at(stage, point.x) + 0.05f -
                       0.9f * stage.dusk + 0.3f * rugged * face.slope.y;
  const Float sun = 0.42f * smoothstep(-0.2f, 0.2f, facing) +
                    0.58f * smoothstep(-2.2f, 2.2f, facing + 0.8f * face.height);
  const Vec2 beds{point.x * 4.0f, point.y * 70.0f + 1.2f * face.height};
  const Float strata = 1.0f + 0.06f * fbm(beds, 70 * stage.pixel, 2, 0.7f, peak.salt + 8);
  return mix(rgb(stage.params.land.mountain_low), rgb(stage.params.land.mountain_high), sun) *
         strata;
}

HWY_INLINE Paint mountains(const Stage& stage, Paint behind, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const Peak peak = peak_at(stage, point, index, coat);
  if (all(point.y > 1.2f * peak.height + 4 * stage.pixel)) return behind;
  const Float amount = silhouette(stage, range, peak, point);
  if (!any(amount > 0.0f)) return behind;

  const Float foot = smoothstep(0.6f, -0.1f, saturate(point.y / range.height));
  const Float depth =
      range.depth * (1.25f - 0.18f * static_cast<float>(coat)) * (1.0f + 0.9f * foot);
  const Rgb colour =
      through_air(stage, rock(stage, peak, point), point.x, depth, 1.0f - 0.25f * foot);
  return cover(behind, in_dust(stage, colour, point), amount);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
