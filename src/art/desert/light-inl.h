// How the land is antialiased, lit and faded with distance.

/// The share of a pixel that a shape covers, for a signed distance that is positive inside. The
/// edge is two pixels wide, so that it stays smooth when the haze warps it.
HAZEGEN_SHADER Float coverage(Float inside, Float pixel) {
  return ease(saturate(inside / (2.2f * pixel) + 0.5f));
}

/// The share of a pixel that a line covers, `offset` from its middle. A thin one is faint.
HAZEGEN_SHADER Float line(Float offset, Float half_width, Float pixel) {
  return coverage(offset + half_width, pixel) - coverage(offset - half_width, pixel);
}

/// Like the sign of x, but passing through 0 over about `width`.
HAZEGEN_SHADER Float soft_sign(Float x, Float width) { return x / sqrt(x * x + width * width); }

/// The colours of one frame's land, and of the light and the air on it.
struct Palette {
  HAZEGEN_SHADER explicit Palette(const DesertLayout& layout)
      : dusk(uniform(layout.dusk)),
        dust(uniform(4 * layout.land.dust * layout.land.dust)),
        ground_sun(0.85f - 0.47f * dusk),
        glow(rgb(layout.sky.glow_colour)),
        sunlight(mix(Rgb{1.08f, 1.05f, 1.0f}, glow * 1.35f, 0.8f * dusk)),
        skylight(Rgb{0.44f, 0.3f, 0.32f} * (1 - 0.3f * dusk) +
                 mix(rgb(layout.sky.middle), rgb(layout.sky.high), 0.6f) * 0.42f),
        low_air(rgb(layout.sky.low)),
        high_air(mix(rgb(layout.sky.middle), rgb(layout.sky.high), 0.15f)),
        sheen(mix(rgb(layout.sky.middle), low_air, 0.4f + 0.6f * dusk)),
        sand(rgb(layout.land.sand_colour)),
        dark_rock(rgb(layout.land.mountain_low)),
        light_rock(rgb(layout.land.mountain_high)),
        asphalt(rgb(layout.land.road_colour)),
        marking(rgb(layout.land.marking_colour)),
        plant(rgb(layout.land.cactus_colour)) {
    if (layout.terrain == Terrain::kMesas) {
      sand = sand * Rgb{0.97f, 0.84f, 0.77f};
      light_rock = light_rock * Rgb{1.02f, 0.84f, 0.72f};
      dark_rock = dark_rock * Rgb{1.2f, 0.88f, 0.76f};
    }
    if (layout.terrain == Terrain::kDunes) sand = sand * Rgb{1.04f, 1.02f, 0.94f};
    if (layout.terrain == Terrain::kSaltFlat) sand = mix(sand, {0.9f, 0.94f, 0.97f}, 0.88f);
  }

  Uniform dusk;
  Uniform dust;        ///< Multiplies every optical depth.
  Uniform ground_sun;  ///< How much of the sun level ground gets.
  Rgb glow;
  Rgb sunlight;
  Rgb skylight;
  Rgb low_air;
  Rgb high_air;
  Rgb sheen;  ///< What the ground mirrors at a grazing angle.
  Rgb sand;
  Rgb dark_rock;
  Rgb light_rock;
  Rgb asphalt;
  Rgb marking;
  Rgb plant;
};

/// The colour of a surface that gets this much of the sun, from 0 to 1.
HAZEGEN_SHADER Rgb lit(const Palette& palette, Rgb albedo, Float sun) {
  return albedo * mix(palette.skylight, palette.sunlight, sun);
}

/// What a pixel looks along.
struct Ray {
  Float right;  ///< Its slopes, for each metre ahead.
  Uniform up;
  Float glare;  ///< 1 directly below a low sun, and 0 far to its side or when it is high.
};

/// Aerial perspective. The air has the colour of warm dust at an `altitude` of 0, and is blue at 1.
HAZEGEN_SHADER Rgb fog(const Palette& palette, Rgb colour, const Ray& ray, Float optical_depth,
                       Float altitude) {
  const Rgb air =
      mix(mix(palette.low_air, palette.high_air, altitude), palette.glow, 0.75f * ray.glare);
  return mix(air, colour, 1.0f / (1.0f + optical_depth * palette.dust));
}

/// The optical depth of the band of dust where the plain meets the skyline, at a ray's slope.
HAZEGEN_SHADER Uniform horizon_dust(Uniform slope) {
  const Uniform height = slope * 540;
  const Uniform thinning = 1 + height * height;
  return 2.2f / (thinning * std::sqrt(thinning));
}

/// All the fog in front of the ground, or of something on it, so many metres away.
HAZEGEN_SHADER Rgb ground_fog(const Palette& palette, Rgb colour, const Ray& ray,
                              Uniform distance) {
  const Uniform optical_depth =
      0.7f * distance / (800 + distance) + 1.4f * horizon_dust(uniform(kEyeHeight) / distance);
  return fog(palette, colour, ray, optical_depth, 0.1f + 0.25f * distance / (900 + distance));
}

/// A point on a thing's plane, in its shader's units.
struct Point {
  Float x;
  Uniform y;
  Uniform pixel;   ///< How far an edge is blurred, in units of y.
  Uniform margin;  ///< Nothing depends on how far outside a shape it is, past this.
};

/// What a thing's shader makes of a point, before the fog.
struct Paint {
  Rgb colour;
  Float alpha;
  Float inside;  ///< The signed distance to its outline, if it keeps the haze off.
};

constexpr Uniform kFarOutside = -1e3f;

HAZEGEN_SHADER Paint no_paint(Float inside) { return {{0.0f, 0.0f, 0.0f}, 0.0f, inside}; }
