// Rock, and a mountain of it. x runs from -1 to 1 across the mountain, and y from 0 at its foot to
// about 1.

/// Ridged noise: sharp crests and round gullies, about 0 on average.
HAZEGEN_SHADER NoiseSample ridges(Vec2 p, Uniform cells_per_pixel, std::uint32_t salt) {
  NoiseSample sum{0.0f, {0.0f, 0.0f}};
  Uniform frequency_x = 1;
  Uniform frequency_y = 1;
  Uniform amplitude = 1;
  for (int octave = 0; octave < 8; ++octave) {
    const Uniform fade = detail_fade(2 * cells_per_pixel);
    if (can_skip(fade <= 0)) break;
    const NoiseSample n =
        perlin_with_gradient({p.x * frequency_x + 0.43f, p.y * frequency_y + 0.29f}, salt + octave);
    const Float side = soft_sign(n.value, 0.02f + 1.6f * cells_per_pixel);
    const Uniform weight = amplitude * fade;
    sum.value += (0.35f - side * n.value) * weight;
    sum.gradient = sum.gradient - n.gradient * (side * weight * frequency_x);
    // Small ridges branch off the large ones.
    if (octave < 2) p.x += n.value * (0.1f / frequency_x);
    frequency_x *= 2;
    frequency_y *= 2.4f;
    cells_per_pixel *= 2.2f;
    amplitude *= 0.45f;
  }
  return sum;
}

HAZEGEN_SHADER Rgb rock(const Palette& palette, Float sun) {
  return mix(palette.dark_rock, palette.light_rock, sun);
}

/// How much of the sun a slope gets: half by a hard shadow's edge, and half by degrees.
HAZEGEN_SHADER Float rock_sun(Float facing, Float relief) {
  return 0.42f * smoothstep(-0.2f, 0.2f, facing) + 0.58f * smoothstep(-2.2f, 2.2f, facing + relief);
}

/// The ridges at a share `up` of a peak's height, which fan out from its top.
HAZEGEN_SHADER NoiseSample peak_face(const Thing& peak, Float x, Float up, Uniform pixel_x) {
  const Float down = max(1.0f - up, -0.2f);
  return ridges({2.6f * x / (0.45f + 0.6f * down), 1.25f * down}, 3.5f * pixel_x, peak.salt);
}

HAZEGEN_SHADER Paint mountain(const Palette& palette, const Thing& peak, const Point& p) {
  const Uniform aspect = peak.height / peak.width;
  const Uniform pixel_x = p.pixel * aspect;
  // The summit leans either way, and may be blunt.
  const Float from_summit = p.x + (peak.variant - 0.5f) * 0.5f * saturate(1.0f - p.x * p.x);
  const Uniform bluntness = 0.02f + 0.22f * uniform(peak.salt % 64) / 64;
  const Float flank = saturate((1.0f - length({from_summit, bluntness})) / (1 - bluntness));
  const Float cone = 0.9f * flank * (0.45f + 0.55f * flank);

  // The crest is within a margin of the cone, so its noise is needed only there.
  constexpr Uniform kRoughest = 0.16f;
  const Float crest_margin = kRoughest * flank + 4 * p.pixel;
  if (can_skip(p.y - cone > crest_margin)) return no_paint(kFarOutside);
  Float alpha = smoothstep(0.0f, 0.03f, flank);
  if (!can_skip(cone - p.y > crest_margin)) {
    const NoiseSample rough = peak_face(peak, p.x, cone, pixel_x);
    const Float crest = cone + flank * clamp(0.22f * rough.value, -kRoughest, kRoughest);
    // A steep crest crosses more rows within one pixel, so its edge is wider.
    const Float slope = aspect * (0.5f + flank * (1.1f + 1.1f * length(rough.gradient)));
    alpha *= coverage(crest - p.y, p.pixel * min(length({1.0f, slope}), 3.5f));
  }
  if (can_skip(alpha <= 0.0f)) return no_paint(kFarOutside);

  const NoiseSample face = peak_face(peak, p.x, p.y, pixel_x);
  // Fans of gravel smooth the foot.
  const Float rugged = mix(0.25f, 0.68f, smoothstep(0.0f, 0.45f, p.y));
  const Float outwards = soft_sign(from_summit, 0.1f + 0.3f * saturate(1.0f - p.y));
  const Float facing = (outwards - rugged * face.gradient.x) * peak.sun_side + 0.05f -
                       0.9f * peak.backlight + 0.3f * rugged * face.gradient.y;
  const Float strata =
      fbm({p.x * 1.4f, p.y * 10.0f + 1.2f * face.value}, 10 * p.pixel, 2, 0.7f, peak.salt + 8);
  return {rock(palette, rock_sun(facing, 0.8f * face.value)) * (1.0f + 0.06f * strata), alpha,
          kFarOutside};
}
