// The level ground: rippled sand, and a road of worn asphalt between gravel shoulders. Lengths are
// in eye heights, and `x` is to the right of the eye.

/// Where a row of pixels meets the ground.
struct GroundRow {
  Uniform dip;
  Uniform z;        ///< Ahead. It is foreshortened less than by a lens, so far sand has texture.
  Uniform pixel_x;  ///< A pixel's footprint in x.
  Uniform pixel_z;  ///< A pixel's footprint in z.
};

/// `y` is in scene units.
HAZEGEN_SHADER GroundRow ground_row_at(const Layout& layout, Uniform y) {
  const Uniform dip = std::max(-y, 0.25f * layout.pixel);
  const Uniform z = 4 / std::sqrt(dip);
  return {dip, z, layout.pixel / dip, z * layout.pixel / (2 * dip)};
}

/// Noise that lies on the ground. The frequencies are in cells per eye height.
HAZEGEN_SHADER Float ground_fbm(const GroundRow& row, Float x, Uniform frequency_x,
                                Uniform frequency_z, int octaves, Uniform gain,
                                std::uint32_t salt) {
  return fbm({x * frequency_x, row.z * frequency_z},
             std::max(row.pixel_x * frequency_x, row.pixel_z * frequency_z), octaves, gain, salt);
}

HAZEGEN_SHADER Rgb sand(const Layout& layout, const GroundRow& row, Float x) {
  const Float patches = ground_fbm(row, x, 0.13f, 0.22f, 5, 0.6f, layout.salt(20));
  const Rgb tint = mix(Rgb{0.95f, 0.88f, 0.84f}, Rgb{1.03f, 1.05f, 1.08f}, 0.5f + 0.6f * patches);

  const NoiseSample swell = perlin_with_gradient({x * 0.55f, row.z * 0.75f}, layout.salt(21));
  const Float tilt = (swell.gradient.y + 0.6f * layout.sun_side * swell.gradient.x) *
                     detail_fade(1.5f * row.pixel_z);

  // Ripples fork and wander, and have a short steep side in the shade.
  constexpr Uniform kRipplesPerEyeHeight = 10;
  const Float phase = (row.z + 0.16f * x + 0.36f * swell.value) * kRipplesPerEyeHeight +
                      0.9f * ground_fbm(row, x, 2.6f, 2.6f, 2, 0.35f, layout.salt(22));
  const Float trough = 0.5f + 0.5f * sin_turns(phase + 0.11f * sin_turns(phase));
  const Float ripples = (0.3f - trough * trough * trough) *
                        smoothstep(-0.7f, 0.5f, swell.value + patches) *
                        detail_fade(1.9f * kRipplesPerEyeHeight * row.pixel_z);

  const Float grain = ground_fbm(row, x, 20, 11, 4, 1.0f, layout.salt(23));
  const Float gravel = smoothstep(0.1f, -0.7f, swell.value + patches);
  const Float sun = ground_sun(layout) - (0.08f + 0.06f * layout.dusk) * tilt + 0.36f * ripples +
                    (0.035f + 0.07f * gravel) * grain - 0.08f * gravel -
                    0.18f * smoothstep(0.15f, 0.6f, row.dip);
  return lit(layout, rgb(layout.land.sand_colour) * tint, sun);
}

constexpr Uniform kRoadHalfWidth = 1.2f;
/// How far the eye is to the right of the centre line.
constexpr Uniform kEyeOffCentre = 0.16f;
/// No gravel lies further than this from the asphalt.
constexpr Uniform kWidestShoulder = 0.9f;

/// Dashes lie in true perspective, and merge into a paler line where they are too small to see.
HAZEGEN_SHADER Float dashes(const Layout& layout, const GroundRow& row) {
  constexpr Uniform kFrequency = 0.62f;
  constexpr Uniform kDutyCycle = 0.45f;
  const Uniform pixel = kFrequency * row.pixel_x / row.dip;
  const Float offset =
      fract(kFrequency / row.dip + 0.45f + 0.2f * random(0.0f, layout.salt(30))) - 0.5f;
  return mix(kDutyCycle, coverage(kDutyCycle / 2 - abs(offset), pixel), detail_fade(2 * pixel));
}

/// Paints the road over the sand.
HAZEGEN_SHADER Rgb road(const Layout& layout, const GroundRow& row, Float x, Rgb sand) {
  const Float from_centre = x + kEyeOffCentre;
  const Float outside = abs(from_centre) - kRoadHalfWidth;
  const Float pixel = row.pixel_x * sqrt(1.0f + x * x);
  if (can_skip(outside > kWidestShoulder + 2.0f * pixel)) return sand;

  const Float grit = ground_fbm(row, x, 22, 10, 4, 1.25f, layout.salt(31));
  const Float ragged = ground_fbm(row, x, 2.2f, 1.6f, 5, 0.62f, layout.salt(32));
  const Float streaks = ground_fbm(row, x, 5, 0.1f, 3, 0.7f, layout.salt(33));
  const Float tracks = cos_turns(abs(from_centre) * 1.9f - 0.55f);
  const Float wear = 1.0f + 0.04f * grit + 0.05f * ragged + 0.06f * streaks - 0.06f * tracks;

  const Float seam = perlin({x * 0.7f, row.z * 0.9f}, layout.salt(34)) + 0.07f * ragged;
  const Float cracks =
      line(seam, 0.0045f, 1.3f * row.pixel_z) *
      smoothstep(-0.1f, 0.5f, ground_fbm(row, x, 0.8f, 0.6f, 1, 1, layout.salt(35)));

  const Float paint = saturate(0.9f + 0.08f * grit + 0.12f * ragged);
  Rgb albedo = rgb(layout.land.road_colour) * wear;
  albedo = mix(albedo, {0.93f, 0.91f, 0.86f}, line(outside + 0.13f, 0.026f, pixel) * paint);
  albedo = mix(albedo, rgb(layout.land.marking_colour),
               line(from_centre, 0.026f, pixel) * dashes(layout, row) * paint);
  Rgb colour = lit(layout, albedo * (1.0f - 0.42f * cracks), ground_sun(layout));
  // Seen at a grazing angle, asphalt mirrors some of the sky, and so leads into the mirage.
  const Uniform nearness = row.dip / layout.shore_dip;
  const Float sheen = 0.008f / (row.dip + 0.045f) +
                      0.6f / (1.0f + 2.5f * nearness * nearness * nearness) +
                      0.16f * glare(layout, x * row.dip) * wear * wear;
  const Rgb sky = mix(rgb(layout.sky.middle), rgb(layout.sky.low), 0.4f + 0.6f * layout.dusk);
  colour = mix(colour, sky, sheen);

  const Rgb gravel = mix(sand, colour, 0.27f) * (1.1f + 0.04f * grit);
  const Rgb shoulder = mix(sand, gravel, smoothstep(0.5f, 0.08f, outside + 0.16f * ragged));
  const Float blown_sand =
      0.8f * smoothstep(-0.13f, 0.13f, outside + 0.08f * ragged + 0.02f * grit);
  const Float asphalt = coverage(0.03f - outside - 0.025f * ragged - 0.007f * grit, pixel);
  return mix(shoulder, colour, asphalt * (1.0f - blown_sand));
}

/// `point` is in scene units, and on this row.
HAZEGEN_SHADER Layer ground(const Layout& layout, Layer behind, Vec2 point, const GroundRow& row) {
  const Float x = point.x / row.dip;
  const Rgb colour = road(layout, row, x, sand(layout, row, x));
  return paint_over(behind, ground_fog(layout, colour, point.x, row.dip),
                    coverage(-point.y, layout.pixel));
}

/// The depth matte: from 0 for near to 1 for the horizon and all above it. The sand counts as
/// nearer than the road, because it is cooler: it gets less haze and thinner pools.
HAZEGEN_SHADER Float ground_depth(const Layout& layout, Vec2 point) {
  const Float dip = max(-point.y, 0.0f);
  const Float nearness = dip * uniform(7 * std::sqrt(layout.scale));
  const Float is_sand = smoothstep(1.0f, 7.0f, abs(point.x) / (layout.shore_dip + dip)) *
                        smoothstep(0.0f, 0.6f * layout.shore_dip + 0.01f, -point.y);
  return (1.0f - 0.78f * is_sand) / (1.0f + nearness * nearness);
}

/// An upright plane that faces the eye and stands on the ground at this dip.
struct Slice {
  int index;
  Uniform dip;
};

/// From scene units to eye heights on a slice, with y = 0 on the ground.
HAZEGEN_SHADER Vec2 on_slice(Vec2 point, Slice slice) {
  return Vec2{point.x, point.y + slice.dip} * (1 / slice.dip);
}
