// Gradient noise with its slope, and the few functions of shaders that only the desert needs.
#pragma once

#include <cstdint>

#include "reference/maths.h"

namespace hazegen::reference::desert_art {

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double ease(double t) { return t * t * (3 - 2 * t); }
inline double sin_turns(double turns) { return std::sin(2 * kPi * turns); }
inline double cos_turns(double turns) { return std::cos(2 * kPi * turns); }
inline Rgb mix(Rgb a, Rgb b, double t) { return reference::mix(a, b, t); }
using reference::mix;

inline std::uint32_t key_of(Vec2 whole, std::uint32_t salt) {
  const auto wrapped = [](double x) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(x));
  };
  return wrapped(whole.x) * 0x8da6b343U + wrapped(whole.y) * 0xd8163841U + salt;
}

inline std::uint32_t scramble(std::uint32_t key) { return (key ^ key >> 15) * 0x2c1b3c6dU; }

/// From 0 up to 1, for a whole number.
inline double random(double whole, std::uint32_t salt) {
  return (scramble(scramble(key_of({whole, 0}, salt))) >> 8) * 0x1p-24;
}

/// A height and its derivatives.
struct Relief {
  double height;
  Vec2 slope;
};

/// Each corner of a cell has a random slope, which fades out towards the other corners.
inline Relief sloped_perlin(Vec2 p, std::uint32_t salt) {
  Relief sum{};
  for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    const Vec2 whole = Vec2{std::floor(p.x), std::floor(p.y)} + corner;
    const std::uint32_t bits = scramble(key_of(whole, salt));
    const Vec2 slope{static_cast<std::int32_t>(bits) * 0x1p-30,
                     static_cast<std::int32_t>(bits << 10) * 0x1p-30};
    const Vec2 offset = p - whole;
    const Vec2 fade{ease(1 - std::abs(offset.x)), ease(1 - std::abs(offset.y))};
    const Vec2 fade_slope{-6 * offset.x * (1 - std::abs(offset.x)) * fade.y,
                          -6 * offset.y * (1 - std::abs(offset.y)) * fade.x};
    sum.height += dot(slope, offset) * fade.x * fade.y;
    sum.slope = sum.slope + slope * (fade.x * fade.y) + fade_slope * dot(slope, offset);
  }
  return sum;
}

inline double perlin(Vec2 p, std::uint32_t salt) { return sloped_perlin(p, salt).height; }

/// How much of a pattern to keep when a pixel covers this many of its cells.
inline double resolved(double cells) { return saturate(1.6 - 2.4 * cells); }

inline double fbm(Vec2 p, double cells, int octaves, double gain, std::uint32_t salt) {
  double sum = 0;
  double amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += perlin(p, salt + octave) * amplitude * resolved(cells);
    p = p * 2.13 + Vec2{0.37, 0.71};
    cells *= 2.13;
    amplitude *= gain;
  }
  return sum;
}

}  // namespace hazegen::reference::desert_art
