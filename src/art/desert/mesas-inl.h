// A mesa: a flat-topped cliff on a skirt of scree. Lengths are in its heights, from its foot.

/// A point on a mesa.
struct MesaPoint {
  Float x;
  Uniform y;
  Uniform pixel;
  Uniform cliff;      ///< The cliff's half width.
  Uniform scree_top;  ///< The height at which the scree meets it.
  Float beds;         ///< Noise that is high in the hard beds, which stand out as ledges.
  Float cones;        ///< Noise along x, for the fans of scree and the notches above them.
};

HAZEGEN_SHADER Paint mesa_cliff(const Palette& palette, const Thing& table, const MesaPoint& p) {
  const NoiseSample flutes = ridges({p.x * 2.7f, p.y * 0.3f}, 1.9f * p.pixel, table.salt);
  const Float bedding = p.y + 0.01f * p.beds;
  const Float cap = smoothstep(0.87f, 0.9f, bedding);
  const Float bulge = perlin({soft_sign(p.x, 0.1f) * 3.3f, p.y * 3.0f}, table.salt + 40);
  const Float edge = p.cliff - 0.1f * (p.y - p.scree_top) - 0.035f * cap +
                     clamp(0.007f * p.beds + 0.035f * bulge, -0.08f, 0.08f);
  // One end may have weathered down to a lower bench.
  const Float outwards = table.variant < 0.5f ? -p.x : p.x;
  const Float worn = soft_sign(outwards - 0.5f * p.cliff + 0.03f * p.beds, 0.02f + p.pixel);
  const Uniform step_down = 0.05f * uniform(table.salt % 3);
  const Float rim =
      0.97f + 0.016f * clamp(p.cones + flutes.value, -2.0f, 2.0f) - (1.0f + worn) * step_down;
  const Float alpha = coverage(edge - abs(p.x), 1.2f * p.pixel) *
                      coverage(rim - p.y, p.pixel * (2.4f - 1.4f * abs(worn)));

  const Float round = clamp(p.x / p.cliff, -1.0f, 1.0f);
  const Float turned = 1.3f * round * (0.5f + round * round) - 0.62f * flutes.gradient.x;
  const Float facing = turned * table.sun_side + 0.25f - 1.1f * table.backlight;
  const Float under_cap = 0.8f + 0.2f * smoothstep(0.0f, 0.12f, abs(bedding - 0.86f));
  const Float sun =
      rock_sun(facing, 1.4f * flutes.value) * (0.92f + 0.1f * p.beds - 0.1f * cap) * under_cap;
  return {rock(palette, sun) * (0.98f + 0.05f * p.beds), alpha, kFarOutside};
}

HAZEGEN_SHADER Rgb scree_colour(const Palette& palette, const Thing& table, const MesaPoint& p) {
  const Uniform down = std::max<Uniform>(1 - p.y / p.scree_top, -0.3f);
  const Uniform fanning = 1 + 0.9f * down / (0.4f + p.cliff);
  const NoiseSample gullies =
      ridges({p.x * (3.2f / fanning), down * 0.8f}, 2.6f * p.pixel, table.salt + 10);
  const Float turned = soft_sign(p.x, p.cliff + 0.3f) - 0.5f * gullies.gradient.x;
  const Float facing = turned * table.sun_side + 0.3f - 1.1f * table.backlight + 0.7f * p.beds;
  const Rgb sand = lit(palette, palette.sand, palette.ground_sun);
  return mix(rock(palette, rock_sun(facing, gullies.value)), sand, 0.05f + 0.2f * saturate(down)) *
         (0.95f + 0.07f * p.beds);
}

HAZEGEN_SHADER Paint mesa(const Palette& palette, const Thing& table, const Point& point) {
  constexpr Uniform kSkirt = 1.3f;
  const Uniform cliff = std::max<Uniform>(table.stretch - kSkirt, 0.1f);
  const Uniform scree_top = 0.4f + 0.14f * table.variant;
  const Float x = point.x * table.stretch;
  const Float out = saturate((abs(x) - 0.8f * cliff) / (table.stretch - 0.8f * cliff));
  const Float skirt = scree_top * (1.0f - out) * (1.0f - out) * (1.0f - 0.35f * out);
  const Float outside = min(abs(x) - cliff - 0.15f, point.y - 1.3f * skirt);
  if (can_skip(outside > 3 * point.pixel)) return no_paint(kFarOutside);

  const MesaPoint p{
      .x = x,
      .y = point.y,
      .pixel = point.pixel,
      .cliff = cliff,
      .scree_top = scree_top,
      .beds = fbm({x * 0.35f, point.y * 9.0f}, 9 * point.pixel, 4, 0.8f, table.salt + 20),
      .cones = fbm({x * 2.6f, 0.5f}, 2.6f * point.pixel, 4, 0.5f, table.salt + 30)};
  const Float scree_line = skirt * (1.0f + clamp(0.14f * p.cones + 0.05f * p.beds, -0.3f, 0.3f));
  const Float scree = coverage(scree_line - p.y, 1.3f * p.pixel) * smoothstep(1.0f, 0.95f, out);
  Paint paint = can_skip(scree >= 1.0f) ? no_paint(kFarOutside) : mesa_cliff(palette, table, p);
  if (can_skip(scree <= 0.0f)) return paint;
  paint.alpha = mix(paint.alpha, 1.0f, scree);
  paint.colour =
      mix(paint.colour, scree_colour(palette, table, p), scree / max(paint.alpha, 1e-4f));
  return paint;
}
