// Ranges of mountains. Each is a line of overlapping peaks, with ridges that fan out from the top.
// Lengths are in scene units.

struct MountainRange {
  Uniform height;
  Uniform spacing;        ///< From one peak to the next.
  Uniform optical_depth;  ///< Of the air in front.
  Uniform valley;         ///< The peaks get lower within this distance of the road.
  Uniform tilt;           ///< It is higher on the left at -1, and on the right at 1.
};

/// From back to front.
constexpr MountainRange kRanges[] = {
    {.height = 0.115f, .spacing = 0.15f, .optical_depth = 3.0f, .valley = 0.20f, .tilt = 0.1f},
    {.height = 0.165f, .spacing = 0.22f, .optical_depth = 1.1f, .valley = 0.60f, .tilt = 0.3f},
    {.height = 0.165f, .spacing = 0.26f, .optical_depth = 0.38f, .valley = 0.95f, .tilt = -0.5f},
    {.height = 0.055f, .spacing = 0.13f, .optical_depth = 0.2f, .valley = 0.90f, .tilt = 0.2f},
};
/// In heights of the range.
constexpr Bounds kRangeBounds{.bottom = 0, .top = 2};
/// In heights of the peak: its ridges add to it.
constexpr Uniform kHighestCrest = 1.2f;
/// A peak is this many spacings wide. So a range takes as many passes, each of which paints a set
/// of peaks that do not overlap.
constexpr int kMountainPasses = 3;

/// Ridged noise: sharp crests and round gullies, about 0 on average.
HAZEGEN_SHADER NoiseSample ridges(Vec2 p, Uniform cells_per_pixel, std::uint32_t salt) {
  NoiseSample sum{0.0f, {0.0f, 0.0f}};
  Vec2 frequency{1.0f, 1.0f};
  Uniform amplitude = 1;
  for (int octave = 0; octave < 7; ++octave) {
    const Uniform fade = detail_fade(2 * cells_per_pixel);
    if (can_skip(fade <= 0)) break;
    const NoiseSample n =
        perlin_with_gradient({p.x * frequency.x + 0.43f, p.y * frequency.y + 0.29f}, salt + octave);
    const Float side = soft_sign(n.value, 0.02f + 1.6f * cells_per_pixel);
    const Float weight = amplitude * fade;
    sum.value += (0.35f - side * n.value) * weight;
    sum.gradient = sum.gradient - n.gradient * (side * weight * frequency.x);
    // Small ridges branch off the large ones.
    p.x += 0.1f * n.value / frequency.x;
    frequency = {frequency.x * 2.0f, frequency.y * 2.4f};
    cells_per_pixel *= 2.2f;
    amplitude *= 0.45f;
  }
  return sum;
}

/// The peak of one pass that a pixel is over.
struct Peak {
  Vec2 p;  ///< The pixel, from the peak's foot: x in its half widths, and y in its heights.
  Float height;
  Float variant;    ///< Random, from 0 to 1. It picks the ridges and the lean.
  Float bluntness;  ///< Of the summit.
  Uniform width;
  std::uint32_t salt;
};

HAZEGEN_SHADER Peak peak_at(const Layout& layout, Vec2 point, int range_index, int pass) {
  const MountainRange range = kRanges[range_index];
  const std::uint32_t salt = layout.salt(50 + kMountainPasses * range_index + pass);
  const Uniform width = kMountainPasses * range.spacing;
  const Float shift =
      (uniform(pass) + random(0.0f, layout.salt(10 + range_index))) / kMountainPasses;
  const Float cell = floor(point.x / width + shift);
  const Float middle = (cell + 0.5f - shift) * width;
  const Float size =
      (0.5f + 0.6f * random(cell, salt + 1)) * (1.0f + range.tilt * soft_sign(middle, 0.3f));
  const Uniform valley = uniform(range.valley * layout.aspect_scale * layout.aspect_scale);
  const Float height =
      range.height * size * mix(0.02f, 1.0f, smoothstep(0.0f, valley, abs(middle)));
  return {.p = {(point.x - middle) * (2 / width), point.y / height},
          .height = height,
          .variant = random(cell, salt),
          .bluntness = 0.02f + 0.22f * random(cell, salt + 2),
          .width = width,
          .salt = salt};
}

/// In half widths, to the right of the summit, which leans either way.
HAZEGEN_SHADER Float from_summit(const Peak& peak) {
  return peak.p.x + (peak.variant - 0.5f) * 0.5f * (1.0f - peak.p.x * peak.p.x);
}

/// The ridges at a share `up` of the peak's height.
HAZEGEN_SHADER NoiseSample peak_face(const Layout& layout, const Peak& peak, Float up) {
  const Float down = max(1.0f - up, -0.2f);
  const Float fan = 2.6f * peak.p.x / (0.45f + 0.6f * down);
  return ridges({fan + 40.0f * peak.variant, 1.25f * down}, 7 * layout.pixel / peak.width,
                peak.salt);
}

/// The share of the pixel that is under the crest and above the plain.
HAZEGEN_SHADER Float silhouette(const Layout& layout, const MountainRange& range, const Peak& peak,
                                Vec2 point) {
  const Float flank =
      saturate((1.0f - length({from_summit(peak), peak.bluntness})) / (1.0f - peak.bluntness));
  const Float cone = 0.9f * flank * (0.45f + 0.55f * flank);
  const NoiseSample rough = peak_face(layout, peak, cone);
  // The road runs through a notch.
  const Uniform notch_width = uniform(0.025 + 0.35 * range.valley * layout.aspect_scale);
  const Float notch = smoothstep(0.0f, notch_width, abs(point.x) - 0.015f);
  const Float crest = peak.height * (cone + 0.22f * flank * rough.value) * notch;
  // A steep crest crosses more rows within one pixel, so its edge is wider.
  const Float own_slope = (1.0f + flank * (2.2f + 2.2f * length(rough.gradient))) / peak.width;
  const Float slope =
      peak.height * (own_slope + 6.0f * cone * notch * (1.0f - notch) / notch_width);
  const Float under = coverage(crest - point.y, layout.pixel * min(length({1.0f, slope}), 3.5f));
  const Float plain = coverage(-0.5f * layout.pixel - point.y, layout.pixel);
  return saturate(under - plain) * smoothstep(0.0f, 0.03f, flank * notch);
}

HAZEGEN_SHADER Rgb rock(const Layout& layout, const Peak& peak, Vec2 point) {
  const NoiseSample face = peak_face(layout, peak, peak.p.y);
  // Fans of gravel smooth the foot.
  const Float rugged = mix(0.25f, 0.68f, smoothstep(0.0f, 0.45f, peak.p.y));
  const Float outwards = soft_sign(from_summit(peak), 0.1f + 0.3f * saturate(1.0f - peak.p.y));
  const Float facing = (outwards - rugged * face.gradient.x) * sun_side_at(layout, point.x) +
                       0.05f - 0.9f * layout.dusk + 0.3f * rugged * face.gradient.y;
  const Float sun = 0.42f * smoothstep(-0.2f, 0.2f, facing) +
                    0.58f * smoothstep(-2.2f, 2.2f, facing + 0.8f * face.value);
  const Vec2 beds{point.x * 4.0f, point.y * 70.0f + 1.2f * face.value};
  const Float strata = 1.0f + 0.06f * fbm(beds, 70 * layout.pixel, 2, 0.7f, peak.salt + 8);
  return mix(rgb(layout.land.mountain_low), rgb(layout.land.mountain_high), sun) * strata;
}

HAZEGEN_SHADER Layer mountains(const Layout& layout, Layer behind, Vec2 point, int range_index,
                               int pass) {
  const MountainRange range = kRanges[range_index];
  const Peak peak = peak_at(layout, point, range_index, pass);
  if (can_skip(point.y > kHighestCrest * peak.height + kEdgePixels * layout.pixel)) return behind;
  const Float alpha = silhouette(layout, range, peak, point);
  if (can_skip(alpha <= 0.0f)) return behind;

  const Float foot = smoothstep(0.6f, -0.1f, saturate(point.y / range.height));
  const Float optical_depth =
      range.optical_depth * (1.25f - 0.18f * uniform(pass)) * (1.0f + 0.9f * foot);
  const Rgb colour =
      fog(layout, rock(layout, peak, point), point.x, optical_depth, 1.0f - 0.25f * foot);
  return paint_over(behind, horizon_fog(layout, colour, point), alpha);
}
