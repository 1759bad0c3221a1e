// Mountains and mesas. x runs from -1 to 1 across one, and y from 0 at its foot to about 1.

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

  // Only near the crest does it matter where that is.
  constexpr Uniform kRoughest = 0.16f;
  const Float doubt = kRoughest * flank + 4 * p.pixel;
  if (can_skip(p.y - cone > doubt)) return no_paint(kFarOutside);
  Float alpha = smoothstep(0.0f, 0.03f, flank);
  if (!can_skip(cone - p.y > doubt)) {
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

/// A flat-topped cliff on a skirt of scree.
HAZEGEN_SHADER Paint mesa(const Palette& palette, const Thing& table, const Point& p) {
  // From here on, x too is in heights.
  constexpr Uniform kSkirt = 1.3f;
  const Uniform half_width = table.width / table.height;
  const Uniform cliff = std::max<Uniform>(half_width - kSkirt, 0.1f);
  const Uniform scree_top = 0.4f + 0.14f * table.variant;
  const Float x = p.x * half_width;
  const Float out = saturate((abs(x) - 0.8f * cliff) / (half_width - 0.8f * cliff));
  const Float slope = (1.0f - out) * (1.0f - out) * (1.0f - 0.35f * out);
  if (can_skip(min(abs(x) - cliff - 0.15f, p.y - 1.3f * scree_top * slope) > 3 * p.pixel))
    return no_paint(kFarOutside);

  // Hard beds stand out as ledges, and the flutes of the cliff notch its rim.
  const Float beds = fbm({x * 0.35f, p.y * 9.0f}, 9 * p.pixel, 4, 0.8f, table.salt + 20);
  const Float cones = fbm({x * 2.6f, 0.5f}, 2.6f * p.pixel, 4, 0.5f, table.salt + 30);
  const Float scree_line =
      scree_top * slope * (1.0f + clamp(0.14f * cones + 0.05f * beds, -0.3f, 0.3f));
  const Float scree = coverage(scree_line - p.y, 1.3f * p.pixel) * smoothstep(1.0f, 0.95f, out);

  Rgb colour{0.0f, 0.0f, 0.0f};
  Float wall = 0.0f;
  if (!can_skip(scree >= 1.0f)) {
    const NoiseSample flutes = ridges({x * 2.7f, p.y * 0.3f}, 1.9f * p.pixel, table.salt);
    const Float cap = smoothstep(0.87f, 0.9f, p.y + 0.01f * beds);
    const Float edge =
        cliff - 0.1f * (p.y - scree_top) - 0.035f * cap +
        clamp(0.007f * beds +
                  0.035f * perlin({soft_sign(x, 0.1f) * 3.3f, p.y * 3.0f}, table.salt + 40),
              -0.08f, 0.08f);
    // One end may have weathered down to a lower bench.
    const Float worn = soft_sign(
        x * (table.variant < 0.5f ? -1.0f : 1.0f) - cliff * 0.5f + 0.03f * beds, 0.02f + p.pixel);
    const Float rim = 0.97f + 0.016f * clamp(cones + flutes.value, -2.0f, 2.0f) -
                      (1.0f + worn) * 0.1f * uniform(table.salt % 3) / 2;
    wall = coverage(edge - abs(x), 1.2f * p.pixel) *
           coverage(rim - p.y, p.pixel * (2.4f - 1.4f * abs(worn)));
    const Float round = clamp(x / cliff, -1.0f, 1.0f);
    const Float facing =
        (1.3f * round * (0.5f + round * round) - 0.62f * flutes.gradient.x) * table.sun_side +
        0.25f - 1.1f * table.backlight;
    const Float sun = rock_sun(facing, 1.4f * flutes.value) * (0.92f + 0.1f * beds - 0.1f * cap) *
                      (0.8f + 0.2f * smoothstep(0.0f, 0.12f, abs(p.y - 0.86f + 0.01f * beds)));
    colour = rock(palette, sun) * (0.98f + 0.05f * beds);
  }
  if (!can_skip(scree <= 0.0f)) {
    const Float down = 1.0f - p.y / scree_top;
    const NoiseSample gullies =
        ridges({x * 3.2f / (1.0f + down * (0.9f / (0.4f + cliff))), down * 0.8f}, 2.6f * p.pixel,
               table.salt + 10);
    const Float facing = (soft_sign(x, cliff + 0.3f) - 0.5f * gullies.gradient.x) * table.sun_side +
                         0.3f - 1.1f * table.backlight + 0.7f * beds;
    const Rgb rubble =
        mix(rock(palette, rock_sun(facing, gullies.value)),
            lit(palette, palette.sand, palette.ground_sun), 0.05f + 0.2f * saturate(down));
    colour = mix(colour, rubble * (0.95f + 0.07f * beds),
                 scree / max(scree + wall * (1.0f - scree), 1e-4f));
  }
  return {colour, scree + wall * (1.0f - scree), kFarOutside};
}
