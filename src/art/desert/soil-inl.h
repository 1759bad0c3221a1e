// The open ground: rippled sand, or a crust of salt. Lengths are in metres.

class Soil {
 public:
  HAZEGEN_SHADER Soil(const DesertLayout& layout, const GroundRow& row)
      : row_(row),
        terrain_(layout.terrain),
        salt_(layout.salt(20)),
        light_side_(uniform(std::sin(layout.light_azimuth)) * 1.6f),
        patches_(row, {12, 44, 5, 0.62f}, layout.salt(21)),
        wander_(row, {0.7, 2.6, 2, 0.35f}, layout.salt(22)),
        grain_(row, 1, layout.salt(23)),
        swell_(row, 3, 10),
        plates_(row, 1.1, 3.8),
        ripple_frequency_(row.frequency(0.72)),
        ripple_slant_(uniform(layout.dice(24).between(-1.2, 1.2))) {}

  HAZEGEN_SHADER Surface operator()(const Palette& palette, Vec2 place, Float right) const {
    const Float patches = patches_(place);
    const Float wander = wander_(place);
    const Float grain = grain_(place);
    if (terrain_ == Terrain::kSaltFlat) return crust(palette, place, right, patches, wander, grain);

    const Uniform swell_fade = detail_fade(1.5f * swell_.cells_per_pixel);
    const NoiseSample swell = swell_.perlin(place, salt_);
    const Float tilt = (swell.gradient.y + light_side_ * swell.gradient.x) * swell_fade;
    const Uniform looseness = terrain_ == Terrain::kDunes   ? 0.75f
                              : terrain_ == Terrain::kMesas ? -0.4f
                                                            : 0;
    const Float loose = swell.value * swell_fade + patches + looseness;

    // Ripples fork and wander, and have a short steep side in the shade.
    const Uniform ripple_fade = detail_fade(
        1.7f * ripple_frequency_ * (row_.footprint_z + row_.blur) + 4 * row_.footprint_x);
    Float ripples = 0.0f;
    if (!can_skip(ripple_fade <= 0)) {
      const Float phase = place.y * ripple_frequency_ + place.x * ripple_slant_ +
                          3.4f * swell.value + 0.9f * wander;
      const Float trough = 0.5f + 0.5f * sin_turns(phase + 0.11f * sin_turns(phase));
      ripples = (0.3f - trough * trough * trough) * smoothstep(-0.7f, 0.5f, loose) * ripple_fade;
    }

    const Float gravel = smoothstep(0.1f, -0.7f, loose);
    const Rgb tint = mix(Rgb{0.95f, 0.88f, 0.84f}, Rgb{1.03f, 1.05f, 1.08f}, 0.5f + 0.6f * patches);
    // Looking down, the eye sees more of the shade between the grains.
    const Float sun = palette.ground_sun - (0.08f + 0.06f * palette.dusk) * tilt + 0.36f * ripples +
                      (0.04f + 0.08f * gravel) * grain - 0.08f * gravel -
                      9 / (40 + row_.distance * row_.distance * 0.16f);
    return {palette.sand * tint, sun, 0.0f};
  }

 private:
  /// Salt dries into plates, whose rims push each other up.
  HAZEGEN_SHADER Surface crust(const Palette& palette, Vec2 place, Float right, Float patches,
                               Float wander, Float grain) const {
    const Float stain = smoothstep(0.0f, -1.1f, patches);
    Surface salt{palette.sand * mix(Rgb{1.0f, 1.0f, 1.0f}, Rgb{0.94f, 0.9f, 0.85f}, stain),
                 palette.ground_sun + 0.03f * wander + 0.05f * grain + 0.04f * patches,
                 0.25f * row_.distance / (row_.distance + 250)};
    const Uniform fade = detail_fade(1.1f * plates_.cells_per_pixel);
    if (can_skip(fade <= 0)) return salt;

    const Vec2 p = plates_.in_cells(place) + Vec2{0.05f * wander + 0.008f * grain, 0.012f * grain};
    const Vec2 cell{floor(p.x), floor(p.y)};
    // The offsets to the two nearest centres, and the squares of their lengths.
    Vec2 nearest{9.0f, 9.0f};
    Vec2 second = nearest;
    Float least = 99.0f;
    Float next = least;
    for (const Uniform row : {-1.0f, 0.0f, 1.0f}) {
      for (const Uniform column : {-1.0f, 0.0f, 1.0f}) {
        const Vec2 other = cell + Vec2{column, row};
        const Vec2 to =
            other - p + Vec2{0.5f, 0.5f} + random_gradient(hash(plates_.key(other, salt_))) * 0.18f;
        const Float squared = dot(to, to);
        second = mix(mix(to, second, step(next, squared)), nearest, step(squared, least));
        nearest = mix(nearest, to, step(squared, least));
        next = min(next, max(least, squared));
        least = min(least, squared);
      }
    }
    const Vec2 between = second - nearest;
    const Float apart = 1.0f / length(between);
    const Vec2 normal = between * apart;
    const Float from_rim = 0.5f * (next - least) * apart;
    const Vec2 gradient = plates_.in_cells(normal);
    const Float pixel = length({row_.change(gradient, right), gradient.y * row_.blur}) + 0.004f;
    // A rim stands up, so one that crosses the view covers more of the ground.
    const Float breadth = 0.011f + 0.02f * normal.y * normal.y;
    const Float rim = line(from_rim, breadth * (1.0f + 0.25f * grain), pixel) * fade;
    // Its shadow falls on the plate that is nearer the eye.
    const Float shade = line(from_rim - 2.0f * breadth, 1.4f * breadth, pixel + 0.004f) * fade *
                        smoothstep(-0.7f, 0.6f, normal.y + light_side_ * normal.x);
    salt.sun +=
        0.2f * rim - 0.5f * shade * (1.0f - rim) - 0.07f * fade * smoothstep(0.0f, 0.3f, from_rim);
    return salt;
  }

  const GroundRow& row_;
  Terrain terrain_;
  std::uint32_t salt_;
  Uniform light_side_;
  GroundNoise patches_;
  GroundNoise wander_;
  Grain grain_;
  GroundLattice swell_;
  GroundLattice plates_;
  Uniform ripple_frequency_;
  Uniform ripple_slant_;
};
