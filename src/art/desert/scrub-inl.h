// Bushes, tufts of dry grass and stones. Lengths are in a thing's radii, from its foot.

/// How far a point is from the middle of a thing's shadow, which ends at 1. A true one would be too
/// foreshortened to show, and the thing would seem to float.
HAZEGEN_SHADER Float from_shadow(const Thing& thing, const Point& p) {
  const Uniform stretch = 0.2f * std::max<Uniform>(thing.backlight, 0);
  return length({(p.x + 0.45f * thing.sun_side) * (1 / 1.3f),
                 (p.y + 0.07f + stretch) / (0.3f + stretch + 0.5f * p.pixel)});
}

/// Lays a thing over its shadow. Something smaller than the blur is faint.
HAZEGEN_SHADER Paint on_shadow(const Palette& palette, const Point& p, Rgb colour, Float alpha,
                               Float shadow) {
  const Float behind = 0.48f * shadow * (1.0f - alpha);
  const Rgb shade = palette.sand * palette.skylight * Rgb{0.46f, 0.3f, 0.34f};
  return {mix(shade, colour, alpha / max(alpha + behind, 1e-4f)),
          (alpha + behind) * (1 / (1 + 0.8f * p.pixel * p.pixel)), kFarOutside};
}

/// Stems that fan out from the foot, about 0 on average.
HAZEGEN_SHADER Float stems(const Thing& plant, const Point& p, Float distance, Uniform count,
                           int octaves, Uniform gain) {
  const Float fan = p.x / (distance + 0.6f * p.y + 0.1f * std::abs(p.y) + 0.35f);
  return fbm({fan * count, distance * 0.35f}, 0.7f * count * p.pixel, octaves, gain,
             plant.salt + 8);
}

/// Clumps of small leaves, each lit from above, on dark twigs.
HAZEGEN_SHADER Paint bush(const Palette& palette, const Thing& plant, const Point& p) {
  const Float distance = length({p.x, p.y * 1.15f});
  const Float shadow = from_shadow(plant, p);
  const Float outside = max(distance - 1.3f, -0.17f - p.y) - 1.1f * p.pixel - 0.05f;
  if (can_skip(min(outside, shadow - 1.0f) > 0.0f)) return no_paint(kFarOutside);

  const Vec2 at{p.x + 0.37f, p.y + 0.21f};
  const NoiseSample clumps = perlin_with_gradient({at.x * 2.3f, at.y * 2.8f}, plant.salt);
  const Uniform clump_fade = detail_fade(2.8f * p.pixel);
  const Float leaves = fbm(at * 6.0f, 5 * p.pixel, 3, 1.35f, plant.salt + 5) *
                       (0.5f + std::min<Uniform>(12 * p.pixel, 0.55f));
  const Float twigs = stems(plant, p, distance, 13, 1, 1);
  const Float ragged =
      clamp(-0.24f * clump_fade * clumps.value - 0.13f * leaves + 0.13f * twigs, -0.4f, 0.6f);
  const Float underside = p.y + 0.07f - 0.22f * p.x * p.x + 0.06f * clamp(leaves, -1.5f, 1.5f);
  const Float alpha =
      coverage(0.9f - distance - ragged, p.pixel + 0.02f) * coverage(underside, p.pixel + 0.02f);
  const Float relief = clump_fade * (0.22f * clumps.value - 0.13f * clumps.gradient.y -
                                     0.08f * plant.sun_side * clumps.gradient.x);
  const Float sun = saturate(0.14f + 0.75f * p.y + 0.28f * plant.sun_side * p.x + relief +
                             0.3f * soft_sign(leaves, 0.9f));
  const Rgb green = mix(palette.plant * Rgb{1.1f, 1.08f, 0.95f}, {0.7f, 0.68f, 0.44f},
                        0.2f + 0.55f * plant.variant);
  const Rgb albedo =
      mix(green, {0.3f, 0.22f, 0.17f},
          smoothstep(-0.5f, 1.0f, twigs - 0.6f * leaves) * smoothstep(0.45f, -0.1f, p.y));
  const Rgb colour = lit(palette, albedo * (0.7f - 0.2f * plant.backlight + 0.42f * sun),
                         sun * mix(1.0f, 0.8f * sun, palette.dusk));
  return on_shadow(palette, p, colour, alpha,
                   smoothstep(1.0f, 0.55f, shadow + 0.12f * abs(leaves)));
}

HAZEGEN_SHADER Paint grass(const Palette& palette, const Thing& plant, const Point& p) {
  const Float distance = length({p.x, p.y * 1.15f});
  const Float shadow = from_shadow(plant, p);
  const Float outside = max(distance - 1.3f, -0.1f - p.y) - 1.1f * p.pixel - 0.15f;
  if (can_skip(min(outside, shadow - 1.0f) > 0.0f)) return no_paint(kFarOutside);

  // From afar the broad blades stand for the fine ones.
  const Float blades =
      stems(plant, p, distance, 5.5f, 4, 1.4f) * (0.42f + std::min<Uniform>(11 * p.pixel, 0.6f));
  const Float alpha =
      coverage(0.82f - distance - clamp(0.36f * blades, -0.42f, 0.6f), p.pixel + 0.12f) *
      coverage(p.y + 0.07f - 0.3f * p.x * p.x, p.pixel + 0.02f);
  const Float sun = saturate(0.1f + 0.5f * p.y + 0.45f * distance + 0.25f * plant.sun_side * p.x -
                             0.28f * blades);
  const Rgb straw = mix(Rgb{0.88f, 0.72f, 0.42f}, Rgb{0.7f, 0.62f, 0.38f}, plant.variant);
  const Rgb colour = lit(palette, straw * (0.72f - 0.15f * plant.backlight + 0.38f * sun),
                         sun * mix(1.0f, 0.9f * sun, palette.dusk));
  return on_shadow(palette, p, colour, alpha, 0.7f * smoothstep(1.0f, 0.35f, shadow));
}

HAZEGEN_SHADER Paint stone(const Palette& palette, const Thing& rock, const Point& p) {
  const NoiseSample chips = perlin_with_gradient({p.x * 0.9f + 0.4f, p.y * 1.2f + 0.3f}, rock.salt);
  const Uniform crag_fade = detail_fade(5 * p.pixel);
  NoiseSample crags{0.0f, {0.0f, 0.0f}};
  if (!can_skip(crag_fade <= 0))
    crags = ridges({p.x * 1.1f + p.y * 0.5f, p.y * 1.7f}, 2.5f * p.pixel, rock.salt + 1);
  const Float lumps = clamp(0.28f * chips.value - 0.12f * crag_fade * crags.value, -0.3f, 0.3f);
  const Float distance = length({p.x, (p.y - 0.15f) * 1.45f}) + lumps;
  const Float alpha =
      coverage(0.9f - distance, p.pixel) * coverage(p.y + 0.12f - 0.14f * p.x * p.x, p.pixel);
  const Vec2 tilt = chips.gradient - crags.gradient * (0.5f * crag_fade);
  const Float facing = rock.sun_side * (0.7f * p.x + 0.22f * tilt.x) + 1.2f * p.y + 0.2f * tilt.y -
                       0.3f - 0.4f * rock.backlight;
  const Float sun = 0.55f * coverage(facing, 1.5f * p.pixel + 0.1f) +
                    0.45f * coverage(facing, 1.5f * p.pixel + 0.9f);
  const Rgb albedo = mix(palette.sand * 0.88f, {0.58f, 0.49f, 0.44f}, 0.1f + 0.7f * rock.variant);
  return on_shadow(palette, p, lit(palette, albedo * (1.0f + 0.12f * crag_fade * crags.value), sun),
                   alpha, smoothstep(1.0f, 0.65f, from_shadow(rock, p)));
}
