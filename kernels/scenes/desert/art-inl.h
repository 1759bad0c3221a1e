// Compiles the desert's art for this instruction set. src/art/desert has the shaders themselves.
#if defined(HAZEGEN_KERNELS_DESERT_ART_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_ART_INL_H
#undef HAZEGEN_KERNELS_DESERT_ART_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_ART_INL_H
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include "art/desert/haze_matte.h"
#include "art/desert/thing.h"
#include "kernels/scenes/sky-inl.h"
#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

using Uniform = float;
constexpr Uniform uniform(double x) { return static_cast<Uniform>(x); }

HWY_INLINE bool can_skip(Bool condition) { return all(condition); }
HWY_INLINE bool can_skip(bool condition) { return condition; }

/// A whole number, in two's complement.
HWY_INLINE Bits to_bits(Float whole) { return hn::BitCast(BitsTag{}, to_int(whole)); }
template <int kCount>
HWY_INLINE Bits shift_left(Bits x) {
  return hn::ShiftLeft<kCount>(x);
}
template <int kCount>
HWY_INLINE Bits shift_right(Bits x) {
  return hn::ShiftRight<kCount>(x);
}

#define HAZEGEN_SHADER HWY_INLINE
#include "art/desert/desert-inl.h"
#undef HAZEGEN_SHADER

/// What is baked is kept in 16 bits, and this sample stands for 1.
constexpr float kUnormOne = 65535;

HWY_INLINE void store_unorm(Float value, std::uint16_t* samples) {
  store_samples(saturate(value), kUnormOne, 0, samples);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
