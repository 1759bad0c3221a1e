// Gradient noise at any point. The land needs derivatives and a warped domain, which the haze's
// separable noise cannot give.

/// A lattice point's key is a sum of these, so its neighbours' keys are an addition away.
constexpr std::uint32_t kKeyPerColumn = 0x8da6b343U;
constexpr std::uint32_t kKeyPerRow = 0xd8163841U;

HAZEGEN_SHADER Bits hash(Bits key) { return (key ^ shift_right<15>(key)) * bits(0x2c1b3c6dU); }

HAZEGEN_SHADER Bits key_of(Vec2 cell, std::uint32_t salt) {
  return to_bits(cell.x) * bits(kKeyPerColumn) + to_bits(cell.y) * bits(kKeyPerRow) + bits(salt);
}

/// From 0 up to 1, for a whole number.
HAZEGEN_SHADER Float random(Float whole, std::uint32_t salt) {
  const Bits key = to_bits(whole) * bits(kKeyPerColumn) + bits(salt);
  return to_float(shift_right<8>(hash(hash(key)))) * 0x1p-24f;
}

/// Each component is from -2 to 2.
HAZEGEN_SHADER Vec2 random_gradient(Bits key) {
  const Bits hashed = hash(key);
  return Vec2{to_float(hashed), to_float(shift_left<10>(hashed))} * 0x1p-30f;
}

struct NoiseSample {
  Float value;
  Vec2 gradient;
};

/// One cell of Perlin noise. `below` and `above` are the keys of its left corners.
HAZEGEN_SHADER NoiseSample perlin_cell(Vec2 f, Bits below, Bits above) {
  const Vec2 ga = random_gradient(below);
  const Vec2 gb = random_gradient(below + bits(kKeyPerColumn));
  const Vec2 gc = random_gradient(above);
  const Vec2 gd = random_gradient(above + bits(kKeyPerColumn));
  const Float a = dot(ga, f);
  const Float b = dot(gb, {f.x - 1.0f, f.y});
  const Float c = dot(gc, {f.x, f.y - 1.0f});
  const Float d = dot(gd, {f.x - 1.0f, f.y - 1.0f});
  const Vec2 t{ease(f.x), ease(f.y)};
  const Float low = mix(a, b, t.x);
  const Float high = mix(c, d, t.x);
  const Vec2 from_easing{mix(b - a, d - c, t.y) * 6.0f * f.x * (1.0f - f.x),
                         (high - low) * 6.0f * f.y * (1.0f - f.y)};
  return {mix(low, high, t.y), mix(mix(ga, gb, t.x), mix(gc, gd, t.x), t.y) + from_easing};
}

/// Perlin noise, mostly between -1 and 1, with its derivatives.
HAZEGEN_SHADER NoiseSample perlin_with_gradient(Vec2 p, std::uint32_t salt) {
  const Vec2 cell{floor(p.x), floor(p.y)};
  const Bits key = key_of(cell, salt);
  return perlin_cell(p - cell, key, key + bits(kKeyPerRow));
}

HAZEGEN_SHADER Float perlin(Vec2 p, std::uint32_t salt) {
  return perlin_with_gradient(p, salt).value;
}

/// Fades a pattern from 1 to 0 as it gets too fine for the pixels and would alias.
HAZEGEN_SHADER Uniform detail_fade(Uniform cells_per_pixel) {
  return std::clamp<Uniform>(1.6f - 2.4f * cells_per_pixel, 0, 1);
}

/// Octaves of noise, each `gain` times the last, without those that would alias.
HAZEGEN_SHADER Float fbm(Vec2 p, Uniform cells_per_pixel, int octaves, Uniform gain,
                         std::uint32_t salt) {
  constexpr Uniform kLacunarity = 2.13f;
  Float sum = 0.0f;
  Uniform amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    const Uniform fade = detail_fade(cells_per_pixel);
    if (can_skip(fade <= 0)) break;
    sum += perlin(p, salt + octave) * (amplitude * fade);
    p = p * kLacunarity + Vec2{0.37f, 0.71f};
    cells_per_pixel *= kLacunarity;
    amplitude *= gain;
  }
  return sum;
}
