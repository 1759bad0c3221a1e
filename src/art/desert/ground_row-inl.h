// The level ground under one row of pixels, and noise that lies on it. Lengths are in metres.
//
// The road has no end, and a float soon would. So the ground's patterns repeat along z, after a
// length that also divides a loop's lap, and the camera's z is reduced by that.

/// Where a row of pixels meets the ground.
class GroundRow {
 public:
  HAZEGEN_SHADER GroundRow(const DesertLayout& layout, double up) {
    constexpr double kFarthest = 3e4;
    constexpr double kFinest = 1e-3;
    const Camera& camera = layout.camera;
    const double ahead = kEyeHeight / std::max({-up, 0.25 * camera.pixel, kEyeHeight / kFarthest});
    const double wide = std::max(camera.pixel * ahead, kFinest);
    const double deep = std::max(wide * ahead / kEyeHeight, kFinest);
    period = fit_to_lap(384, layout.view.lap);
    distance = uniform(ahead);
    pixel_width = uniform(wide);
    pixel_depth = uniform(deep);
    blur = uniform(0.45 * layout.view.exposure);
    footprint_x = uniform(std::hypot(wide * camera.cosine, deep * camera.sine));
    footprint_z = uniform(std::hypot(wide * camera.sine, deep * camera.cosine, blur));
    sine_ = uniform(camera.sine);
    cosine_ = uniform(camera.cosine);
    origin_x_ = uniform(camera.position.x);
    origin_z_ = uniform(std::remainder(camera.position.z, period));
  }

  /// From the camera to where a ray lands, along the world's axes.
  HAZEGEN_SHADER Vec2 offset(Float right) const {
    return Vec2{right * cosine_ + sine_, cosine_ - right * sine_} * distance;
  }
  /// The same place in the coordinates of the patterns.
  HAZEGEN_SHADER Vec2 place(Vec2 offset) const { return offset + Vec2{origin_x_, origin_z_}; }

  /// How much a length with this gradient in the world changes within a pixel and the exposure.
  HAZEGEN_SHADER Float change(Vec2 gradient, Float right) const {
    const Float across = gradient.x * cosine_ - gradient.y * sine_;
    const Float along = gradient.x * sine_ + gradient.y * cosine_ + across * right;
    return length({across * pixel_width, along * pixel_depth});
  }

  /// How many features of about this length there are in a period.
  HAZEGEN_SHADER double count(double length) const {
    return std::max(std::round(period / length), 1.0);
  }
  HAZEGEN_SHADER Uniform frequency(double length) const { return uniform(count(length) / period); }

  double period;
  Uniform distance;
  Uniform pixel_width;  ///< A pixel's footprint across the view, and along it.
  Uniform pixel_depth;
  Uniform blur;         ///< The footprint that the shutter adds along z.
  Uniform footprint_x;  ///< All that, along the world's axes.
  Uniform footprint_z;

 private:
  Uniform sine_;
  Uniform cosine_;
  Uniform origin_x_;
  Uniform origin_z_;
};

/// A lattice on the ground, which repeats with the row's period.
struct GroundLattice {
  GroundLattice() = default;
  HAZEGEN_SHADER GroundLattice(const GroundRow& row, double width, double length)
      : frequency_x(uniform(1 / width)),
        frequency_z(row.frequency(length)),
        rows(uniform(row.count(length))),
        per_row(1 / rows),
        cells_per_pixel(std::max(row.footprint_x * frequency_x, row.footprint_z * frequency_z)) {}

  HAZEGEN_SHADER Vec2 in_cells(Vec2 place) const {
    return {place.x * frequency_x, place.y * frequency_z};
  }
  HAZEGEN_SHADER Bits key(Vec2 cell, std::uint32_t salt) const {
    return key_of({cell.x, cell.y - rows * floor((cell.y + 0.5f) * per_row)}, salt);
  }
  HAZEGEN_SHADER NoiseSample perlin(Vec2 place, std::uint32_t salt) const {
    const Vec2 p = in_cells(place);
    const Vec2 cell{floor(p.x), floor(p.y)};
    return perlin_cell(p - cell, key(cell, salt), key({cell.x, cell.y + 1.0f}, salt));
  }

  Uniform frequency_x = 0;
  Uniform frequency_z = 0;
  Uniform rows = 1;
  Uniform per_row = 1;
  Uniform cells_per_pixel = 0;
};

/// Octaves of noise on the ground, without those that would alias or strobe.
class GroundNoise {
 public:
  struct Shape {
    double width;  ///< Of the first octave's cells, along x and z.
    double length;
    int octaves = 1;
    Uniform gain = 1;
  };

  HAZEGEN_SHADER GroundNoise(const GroundRow& row, Shape shape, std::uint32_t salt) : salt_(salt) {
    constexpr double kLacunarity = 2.13;
    for (Uniform amplitude = 1; count_ < shape.octaves; ++count_, amplitude *= shape.gain) {
      lattices_[count_] = GroundLattice(row, shape.width, shape.length);
      weights_[count_] = amplitude * detail_fade(lattices_[count_].cells_per_pixel);
      if (can_skip(weights_[count_] <= 0)) break;
      shape.width /= kLacunarity;
      shape.length /= kLacunarity;
    }
  }

  HAZEGEN_SHADER Float operator()(Vec2 place) const {
    Float sum = 0.0f;
    for (int i = 0; i < count_; ++i)
      sum += lattices_[i].perlin(place, salt_ + i).value * weights_[i];
    return sum;
  }

 private:
  static constexpr int kMostOctaves = 5;

  std::uint32_t salt_;
  int count_ = 0;
  std::array<GroundLattice, kMostOctaves> lattices_;
  std::array<Uniform, kMostOctaves> weights_{};
};

/// The grain of sand or asphalt. From eye height the ground is so foreshortened that round grains
/// would be streaks, so these are long: one set along each axis, which fades when seen side on.
class Grain {
 public:
  HAZEGEN_SHADER Grain(const GroundRow& row, Uniform gain, std::uint32_t salt)
      : along_(row, {0.085, 0.66, 4, gain}, salt),
        across_(row, {0.66, 0.06, 4, gain}, salt + 8),
        streaks_(row, {0.11, 7, 3, 1}, salt + 16),
        streak_gain_(std::min<Uniform>(4 * row.blur, 0.8f)) {}

  /// At speed the shutter leaves only streaks.
  HAZEGEN_SHADER Float operator()(Vec2 place) const {
    const Float grain = along_(place) + 0.6f * across_(place);
    return can_skip(streak_gain_ <= 0) ? grain : grain + streak_gain_ * streaks_(place);
  }

 private:
  GroundNoise along_;
  GroundNoise across_;
  GroundNoise streaks_;
  Uniform streak_gain_;
};

/// The ground at a point, before it is lit.
struct Surface {
  Rgb albedo;
  Float sun;
  Float sheen;  ///< How much of the sky it mirrors.
};

HAZEGEN_SHADER Surface blend(const Surface& a, const Surface& b, Float t) {
  return {mix(a.albedo, b.albedo, t), mix(a.sun, b.sun, t), mix(a.sheen, b.sheen, t)};
}
