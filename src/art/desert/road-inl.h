// A road of worn asphalt between gravel shoulders, and its posts. Lengths are in metres.

class Pavement {
 public:
  /// Where a pixel is across the road.
  struct Crossing {
    Float from_centre;
    Float pixel;  ///< How much that changes within it.
  };

  HAZEGEN_SHADER Pavement(const DesertLayout& layout, const GroundRow& row)
      : row_(row),
        route_(layout.route),
        half_width_(uniform(route_.half_width)),
        age_(uniform(route_.age)),
        camera_x_(uniform(layout.camera.position.x)),
        salt_(layout.salt(30)),
        grit_(row, 1.25f, layout.salt(31)),
        ragged_(row, {0.8, 5, 5, 0.62f}, layout.salt(32)),
        streaks_(row, {0.34, 70, 3, 0.7f}, layout.salt(33)),
        cracked_(row, {2.1, 13}, layout.salt(34)),
        seams_(row, 2.4, 8),
        dash_frequency_(row.frequency(10)) {
    for (size_t i = 0; i < bends_.size(); ++i) {
      const Route::Bend& bend = route_.bends[i];
      const double phase = layout.camera.position.z / bend.wavelength + bend.phase;
      bends_[i] = {uniform(bend.amplitude), uniform(1 / bend.wavelength),
                   uniform(phase - std::round(phase))};
    }
  }

  /// `offset` is from the camera.
  HAZEGEN_SHADER Crossing cross(Vec2 offset, Float right) const {
    Float from_centre = offset.x + camera_x_;
    Float slope = 0.0f;
    for (const Wave& bend : bends_) {
      if (can_skip(bend.amplitude <= 0)) continue;
      const Float phase = offset.y * bend.frequency + bend.phase;
      from_centre = from_centre - bend.amplitude * sin_turns(phase);
      slope += 6.2832f * bend.amplitude * bend.frequency * cos_turns(phase);
    }
    return {from_centre, row_.change({1.0f, -slope}, right)};
  }

  /// Whether no open ground shows here.
  HAZEGEN_SHADER Float margin_inside(const Crossing& at) const {
    return route_.is_paved ? half_width_ - 0.75f - 1.2f * at.pixel - abs(at.from_centre)
                           : Float(-1.0f);
  }

  /// Lays the road over the open ground. `z` is in the patterns' coordinates.
  HAZEGEN_SHADER Surface over(const Palette& palette, const Surface& soil, const Crossing& at,
                              Float z, Float glare) const {
    constexpr Uniform kWidestShoulder = 1.5f;
    const Float outside = abs(at.from_centre) - half_width_;
    if (!route_.is_paved || can_skip(outside > kWidestShoulder + 1.2f * at.pixel)) return soil;

    const Vec2 place{at.from_centre, z};
    const Float grit = grit_(place);
    const Float ragged = clamp(ragged_(place), -1.8f, 1.8f);
    const Float tracks = cos_turns(abs(at.from_centre) * (2.3f / half_width_) - 0.55f) /
                         (1.0f + 9.0f * at.pixel * at.pixel);
    const Float wear =
        1.0f + 0.04f * grit + 0.05f * ragged + 0.06f * streaks_(place) - 0.06f * tracks;
    const Float paint = saturate(0.98f - 0.2f * age_ + 0.08f * grit + 0.12f * ragged);
    Rgb albedo = palette.asphalt * (wear * (0.9f + 0.3f * age_));
    if (route_.has_edge_lines) {
      albedo = mix(albedo, {0.93f, 0.91f, 0.86f}, line(outside + 0.24f, 0.046f, at.pixel) * paint);
    }
    albedo = mix(albedo, palette.marking, centre_line(at, z) * paint);
    // Seen at a grazing angle, asphalt mirrors some of the sky, and so leads into the mirage.
    const Uniform nearness = 230 / row_.distance;
    const Float sheen = row_.distance / (1000 + 5.6f * row_.distance) +
                        0.6f / (1 + 2.5f * nearness * nearness * nearness) +
                        0.16f * glare * wear * wear;
    const Surface asphalt{albedo * (1.0f - 0.45f * cracks(place, ragged)), palette.ground_sun,
                          sheen};

    Surface gravel = blend(soil, asphalt, 0.25f);
    gravel.albedo = gravel.albedo * (1.08f + 0.05f * grit);
    const Surface shoulder = blend(soil, gravel, smoothstep(0.9f, 0.14f, outside + 0.27f * ragged));
    const Float edge = outside + 0.12f * ragged + 0.03f * clamp(grit, -3.0f, 3.0f);
    const Float blown_sand = 0.8f * smoothstep(-0.2f, 0.22f, edge);
    return blend(shoulder, asphalt,
                 coverage(0.05f - mix(outside, edge, 0.35f), at.pixel) * (1.0f - blown_sand));
  }

 private:
  struct Wave {
    Uniform amplitude;
    Uniform frequency;
    Uniform phase;
  };

  HAZEGEN_SHADER Float centre_line(const Crossing& at, Float z) const {
    // Dashes merge into a paler line where they are too small to see.
    constexpr Uniform kDutyCycle = 0.4f;
    const Uniform pixel = dash_frequency_ * row_.footprint_z;
    const Float dashes = mix(
        kDutyCycle, coverage(kDutyCycle / 2 - abs(fract(z * dash_frequency_ + 0.1f) - 0.5f), pixel),
        detail_fade(2 * pixel));
    if (route_.markings == Markings::kDashed) return line(at.from_centre, 0.05f, at.pixel) * dashes;
    return line(at.from_centre - 0.085f, 0.04f, at.pixel) *
               (route_.markings == Markings::kDouble ? Float(1.0f) : dashes) +
           line(at.from_centre + 0.085f, 0.04f, at.pixel);
  }

  HAZEGEN_SHADER Float cracks(Vec2 place, Float ragged) const {
    const Uniform fade = detail_fade(8 * seams_.cells_per_pixel);
    if (can_skip(fade <= 0)) return 0.0f;
    const NoiseSample seam = seams_.perlin(place, salt_);
    // Where the noise is level, its zeros would be blots.
    return line(seam.value + 0.06f * ragged, 0.005f, 1.3f * seams_.cells_per_pixel + 0.002f) *
           fade * smoothstep(0.5f, 1.1f, length(seam.gradient)) *
           smoothstep(0.1f, 0.6f, cracked_(place) + 0.6f * age_);
  }

  const GroundRow& row_;
  const Route& route_;
  Uniform half_width_;
  Uniform age_;
  Uniform camera_x_;
  std::uint32_t salt_;
  Grain grit_;
  GroundNoise ragged_;
  GroundNoise streaks_;
  GroundNoise cracked_;
  GroundLattice seams_;
  Uniform dash_frequency_;
  std::array<Wave, 2> bends_{};
};

/// In heights of the post.
constexpr Uniform kPostHalfWidth = 0.045f;

/// A white marker post, with a black band and a reflector.
HAZEGEN_SHADER Paint post(const Palette& palette, const Thing& thing, const Point& p) {
  const Float band = line(p.y - 0.79f, 0.1f, p.pixel);
  const Float reflector = line(p.y - 0.79f, 0.055f, p.pixel) * line(p.x, 0.02f, p.pixel);
  const Rgb albedo =
      mix(mix(Rgb{0.96f, 0.95f, 0.92f}, {0.16f, 0.15f, 0.16f}, band), palette.marking, reflector);
  const Float sun =
      0.6f - 0.3f * thing.backlight + 0.4f * thing.sun_side * soft_sign(p.x, 0.02f + p.pixel);
  return {lit(palette, albedo, sun),
          line(p.x, kPostHalfWidth, p.pixel) * line(p.y - 0.5f, 0.5f, p.pixel), kFarOutside};
}
