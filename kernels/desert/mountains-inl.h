// Ranges of mountains. Each is a line of overlapping peaks, with ridges that fan out from the top.
#if defined(HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#undef HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_MOUNTAINS_INL_H
#endif

#include "kernels/desert/light-inl.h"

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

/// `p` is from the foot of a peak, in its half widths across and its heights up.
HWY_INLINE Relief peak_face(Vec2 p, Float name, float cells, std::uint32_t salt) {
  const Float down = max(1.0f - p.y, -0.2f);
  return ridges({2.6f * p.x / (0.45f + 0.6f * down) + 40.0f * name, 1.25f * down}, cells, salt);
}

HWY_INLINE Paint mountains(const Stage& stage, Paint behind, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(50 + kPeakPlots * index + coat);
  const float width = kPeakPlots * range.plot;
  const Float shift =
      (static_cast<float>(coat) + random(0.0f, stage.salt(10 + index))) / kPeakPlots;
  const Float plot = floor(point.x / width + shift);
  const Float middle = (plot + 0.5f - shift) * width;
  const Float name = random(plot, salt);
  const Float stature =
      (0.5f + 0.6f * random(plot, salt + 1)) * (1.0f + range.side * soft_sign(middle, 0.3f));
  const auto breadth = static_cast<float>(stage.breadth);
  const Float height =
      range.height * stature *
      (0.02f + 0.98f * smoothstep(0.0f, range.pass * breadth * breadth, abs(middle)));
  if (all(point.y > 1.2f * height + 4 * stage.pixel)) return behind;

  const Vec2 p{(point.x - middle) * (2 / width), point.y / height};
  const float cells = 7 * stage.pixel / width;
  // Some peaks have a long top, and they lean either way.
  const Float leaning = p.x + (name - 0.5f) * 0.5f * (1.0f - p.x * p.x);
  const Float top = 0.02f + 0.22f * random(plot, salt + 2);
  const Float flank = saturate((1.0f - sqrt(leaning * leaning + top * top)) / (1.0f - top));
  const Float cone = 0.9f * flank * (0.45f + 0.55f * flank);
  const Relief rough = peak_face({p.x, cone}, name, cells, salt);
  const float gap = 0.025f + 0.35f * range.pass * breadth;
  const Float pass = smoothstep(0.0f, gap, abs(point.x) - 0.015f);
  const Float crest = height * (cone + 0.22f * flank * rough.height) * pass;
  // A steep crest crosses more rows within one pixel.
  const Float steepness = height * ((1.0f + flank * (2.2f + 2.2f * length(rough.slope))) / width +
                                    6.0f * cone * pass * (1.0f - pass) / gap);
  const Float edge = stage.pixel * min(sqrt(1.0f + steepness * steepness), 3.5f);
  const Float amount =
      coverage(crest - point.y, edge) - coverage(-0.5f * stage.pixel - point.y, stage.pixel);
  if (!any(amount > 0.0f)) return behind;

  const Relief face = peak_face(p, name, cells, salt);
  const Float up = saturate(point.y / range.height);
  // Fans of gravel smooth the foot.
  const Float rugged = mix(0.25f, 0.68f, smoothstep(0.0f, 0.45f, p.y));
  const Float outwards = soft_sign(leaning, 0.1f + 0.3f * saturate(1.0f - p.y));
  const Float facing = (outwards - rugged * face.slope.x) * sun_side_at(stage, point.x) + 0.05f -
                       0.9f * stage.dusk + 0.3f * rugged * face.slope.y;
  const Float sun = 0.42f * smoothstep(-0.2f, 0.2f, facing) +
                    0.58f * smoothstep(-2.2f, 2.2f, facing + 0.8f * face.height);
  const Float strata = fbm({point.x * 4.0f, point.y * 70.0f + 1.2f * face.height}, 70 * stage.pixel,
                           2, 0.7f, salt + 8);
  const Rgb rock = mix(rgb(stage.params.mountain_low), rgb(stage.params.mountain_high), sun) *
                   (1.0f + 0.06f * strata);
  const Float foot = smoothstep(0.6f, -0.1f, up);
  const Float depth =
      range.depth * (1.25f - 0.18f * static_cast<float>(coat)) * (1.0f + 0.9f * foot);
  const Rgb colour =
      in_dust(stage, through_air(stage, rock, point.x, depth, 1.0f - 0.25f * foot), point);
  return cover(behind, colour, saturate(amount) * smoothstep(0.0f, 0.03f, flank * pass));
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
