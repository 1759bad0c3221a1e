// The notation of src/art for one pixel in double precision. It never takes an early-out, so a
// kernel that skips something visible disagrees with it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "reference/maths.h"
#include "reference/sky.h"

#define HAZEGEN_SHADER inline

namespace hazegen::reference::art {

using Float = double;
using Uniform = double;
using Bits = std::uint32_t;

constexpr Uniform uniform(double x) { return x; }
constexpr bool can_skip(bool /*condition*/) { return false; }

// Not the standard library's overloads, which would take the art's float literals as floats.
inline Float abs(Float x) { return std::abs(x); }
inline Float min(Float a, Float b) { return std::min(a, b); }
inline Float max(Float a, Float b) { return std::max(a, b); }
inline Float clamp(Float x, Float low, Float high) { return std::clamp(x, low, high); }
inline Float floor(Float x) { return std::floor(x); }
inline Float sqrt(Float x) { return std::sqrt(x); }
inline Float mix(Float a, Float b, Float t) { return reference::mix(a, b, t); }
inline Rgb mix(Rgb a, Rgb b, Float t) { return reference::mix(a, b, t); }

inline Float rough_sqrt(Float x) { return std::sqrt(x); }
inline Float rough_reciprocal(Float x) { return 1 / x; }
inline Float ease(Float t) { return t * t * (3 - 2 * t); }
inline Float sin_turns(Float turns) { return std::sin(2 * kPi * turns); }
inline Float cos_turns(Float turns) { return std::cos(2 * kPi * turns); }
inline Float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline Rgb rgb(const Colour& colour) { return colour; }

inline Bits bits(std::uint32_t value) { return value; }
/// These two are in two's complement.
inline Bits to_bits(Float whole) { return static_cast<Bits>(static_cast<std::int64_t>(whole)); }
inline Float to_float(Bits x) { return static_cast<std::int32_t>(x); }
template <int kCount>
Bits shift_left(Bits x) {
  return x << kCount;
}
template <int kCount>
Bits shift_right(Bits x) {
  return x >> kCount;
}

}  // namespace hazegen::reference::art
