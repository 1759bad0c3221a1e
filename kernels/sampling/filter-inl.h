// The weights of the linear and cubic filters, in the form that each type of texel takes.
#if defined(HAZEGEN_KERNELS_FILTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_FILTER_INL_H
#undef HAZEGEN_KERNELS_FILTER_INL_H
#else
#define HAZEGEN_KERNELS_FILTER_INL_H
#endif

#include "kernels/sampling/sampler.h"
#include "kernels/simd/interpolation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Two signed 16-bit numbers in each lane.
HWY_INLINE Int pair(Int first, Int second) {
  return hn::OrAnd(hn::ShiftLeft<16>(second), first, ints(0xffff));
}

/// The pair of weights, one less `part` and `part`, of a linear filter.
HWY_INLINE Int linear_pair(Int part) { return hn::ShiftLeft<16>(part) + (ints(kWeightOne) - part); }

HWY_INLINE Int dot_pairs(Int a, Int b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::ShiftRight<16>(hn::ShiftLeft<16>(a)) * hn::ShiftRight<16>(hn::ShiftLeft<16>(b)) +
         hn::ShiftRight<16>(a) * hn::ShiftRight<16>(b);
#else
  const hn::Repartition<std::int16_t, IntTag> halves;
  Int rest = ints(0);
  const Int most = hn::ReorderWidenMulAccumulate(IntTag{}, hn::BitCast(halves, a),
                                                 hn::BitCast(halves, b), ints(0), rest);
  return hn::RearrangeToOddPlusEven(most, rest);
#endif
}

HWY_INLINE Int to_weight(Float x) { return to_int(x * static_cast<float>(kWeightOne)); }

/// Weights in fixed point, adding up to exactly one.
template <int kTaps>
struct PairedWeights {
  /// `part` is the fraction, in kWeightOne.
  template <class Widening = NoSpread>
  HWY_INLINE explicit PairedWeights(Int part, const Widening& spread = {}) {
    if constexpr (kTaps == 2) {
      of[0] = linear_pair(part);
    } else {
      const Weights<kTaps> weights(to_float(part) * (1.0f / kWeightOne), spread);
      // The low half of a rounded number is its two's complement, and pair() takes no more.
      const auto low_half = [&](int tap) HWY_ATTR {
        return hn::BitCast(IntTag{}, fma(weights.of[tap], float{kWeightOne}, kRounder).lanes);
      };
      const Int second = low_half(1);
      const Int third = low_half(2);
      const Int fourth = low_half(3);
      of[0] = pair(ints(kWeightOne) - second - third - fourth, second);
      of[1] = pair(third, fourth);
    }
  }

  /// `pairs_at(offset)` fetches the texels at that offset from each lane's own, and the next.
  template <class Fetch>
  HWY_INLINE Float weigh(const Fetch& pairs_at) const {
    if constexpr (kTaps == 2) return to_float(dot_pairs(pairs_at(0), of[0]));
    return to_float(dot_pairs(pairs_at(-1), of[0]) + dot_pairs(pairs_at(1), of[kTaps / 2 - 1]));
  }

  Int of[kTaps / 2];
};

/// PairedWeights for float texels, which come as a Vec2 of each lane's texel and the next.
template <int kTaps>
struct FloatWeights {
  template <class Widening = NoSpread>
  HWY_INLINE explicit FloatWeights(Int part, const Widening& spread = {})
      : weights(to_float(part) * (1.0f / kWeightOne), spread) {}

  template <class Fetch>
  HWY_INLINE Float weigh(const Fetch& pairs_at) const {
    Float texels[kTaps];
    for (int i = 0; i < kTaps; i += 2) {
      const Vec2 two = pairs_at(i + 1 - kTaps / 2);
      texels[i] = two.x;
      texels[i + 1] = two.y;
    }
    return weights.weigh(texels);
  }

  Weights<kTaps> weights;
};

template <class Texel, int kTaps>
using WeightsFor =
    std::conditional_t<std::is_same_v<Texel, float>, FloatWeights<kTaps>, PairedWeights<kTaps>>;

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
