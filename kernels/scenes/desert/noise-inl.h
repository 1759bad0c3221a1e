// Noise at any point, for what is baked. The land needs slopes and a warped domain, which the
// separable noise of noise.h cannot give.
#if defined(HAZEGEN_KERNELS_DESERT_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_NOISE_INL_H
#undef HAZEGEN_KERNELS_DESERT_NOISE_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_NOISE_INL_H
#endif

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The key of a lattice point is a sum of these, so its neighbours' keys are an addition away.
constexpr std::uint32_t kKeyPerColumn = 0x8da6b343U;
constexpr std::uint32_t kKeyPerRow = 0xd8163841U;

HWY_INLINE Bits key_of(Float whole, std::uint32_t factor) {
  return hn::Mul(hn::BitCast(BitsTag{}, to_int(whole)), bits(factor));
}

HWY_INLINE Bits scramble(Bits key) {
  return hn::Mul(hn::Xor(key, hn::ShiftRight<15>(key)), bits(0x2c1b3c6dU));
}

/// From 0 up to 1, for a whole number.
HWY_INLINE Float random(Float whole, std::uint32_t salt) {
  const Bits key = hn::Add(key_of(whole, kKeyPerColumn), bits(salt));
  return to_float(hn::ShiftRight<8>(scramble(scramble(key)))) * 0x1p-24f;
}

HWY_INLINE Vec2 gradient_of(Bits key) {
  const Bits mixed = scramble(key);
  return Vec2{to_float(mixed), to_float(hn::ShiftLeft<10>(mixed))} * 0x1p-30f;
}

/// A height and its derivatives.
struct Relief {
  Float height;
  Vec2 slope;
};

/// Gradient noise, mostly between -1 and 1.
HWY_INLINE Relief sloped_perlin(Vec2 p, std::uint32_t salt) {
  const Vec2 cell{floor(p.x), floor(p.y)};
  const Vec2 f = p - cell;
  const Bits below =
      hn::Add(hn::Add(key_of(cell.x, kKeyPerColumn), key_of(cell.y, kKeyPerRow)), bits(salt));
  const Bits above = hn::Add(below, bits(kKeyPerRow));
  const Vec2 ga = gradient_of(below);
  const Vec2 gb = gradient_of(hn::Add(below, bits(kKeyPerColumn)));
  const Vec2 gc = gradient_of(above);
  const Vec2 gd = gradient_of(hn::Add(above, bits(kKeyPerColumn)));
  const Float a = dot(ga, f);
  const Float b = dot(gb, {f.x - 1.0f, f.y});
  const Float c = dot(gc, {f.x, f.y - 1.0f});
  const Float d = dot(gd, {f.x - 1.0f, f.y - 1.0f});
  const Vec2 t{ease(f.x), ease(f.y)};
  const Float low = mix(a, b, t.x);
  const Float high = mix(c, d, t.x);
  const Vec2 blend{mix(b - a, d - c, t.y) * 6.0f * f.x * (1.0f - f.x),
                   (high - low) * 6.0f * f.y * (1.0f - f.y)};
  return {mix(low, high, t.y), mix(mix(ga, gb, t.x), mix(gc, gd, t.x), t.y) + blend};
}

HWY_INLINE Float perlin(Vec2 p, std::uint32_t salt) { return sloped_perlin(p, salt).height; }

/// How much of a pattern to keep when a pixel covers this many of its cells: none once it aliases.
HWY_INLINE float resolved(float cells) { return std::clamp(1.6f - 2.4f * cells, 0.0f, 1.0f); }

/// Octaves of noise, each `gain` times the last, less those too fine for a pixel of `cells` cells.
HWY_INLINE Float fbm(Vec2 p, float cells, int octaves, float gain, std::uint32_t salt) {
  Float sum = 0.0f;
  float amplitude = 1;
  for (int octave = 0; octave < octaves && resolved(cells) > 0; ++octave) {
    sum += perlin(p, salt + octave) * (amplitude * resolved(cells));
    p = p * 2.13f + Vec2{0.37f, 0.71f};
    cells *= 2.13f;
    amplitude *= gain;
  }
  return sum;
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
