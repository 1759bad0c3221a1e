// Interpolation between evenly spaced values.
#if defined(HAZEGEN_KERNELS_INTERPOLATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_INTERPOLATION_INL_H
#undef HAZEGEN_KERNELS_INTERPOLATION_INL_H
#else
#define HAZEGEN_KERNELS_INTERPOLATION_INL_H
#endif

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// A filter as it is.
struct NoSpread {};

/// Widens a filter of four taps to a variance, up to ½, at no cost in taps.
struct Spread {
  Float half_variance;
  /// 0 keeps the filter from being sharper than a linear one, and -1 lets it be Catmull-Rom.
  float sharpest;
};

/// The weights of 2 taps (linear) or 4 (Catmull-Rom), a fraction `t` past the first or second.
template <int kTaps>
struct Weights {
  HWY_INLINE explicit Weights(Float t, NoSpread /*spread*/ = {}) {
    if constexpr (kTaps == 2) {
      of[0] = 1.0f - t;
      of[1] = t;
    } else {
      widen_linear(t, fma(t, 0.5f, -0.5f) * t);
    }
  }

  HWY_INLINE Weights(Float t, const Spread& spread) {
    widen_linear(t, max(fma(fma(t, 0.5f, -0.5f), t, spread.half_variance), spread.sharpest));
  }

  HWY_INLINE Float weigh(const Float (&values)[kTaps]) const {
    if constexpr (kTaps == 2) return mix(values[0], values[1], of[1]);
    return fma(values[0], of[0], values[1] * of[1]) +
           fma(values[kTaps - 1], of[kTaps - 1], values[kTaps - 2] * of[kTaps - 2]);
  }

  Float of[kTaps];

 private:
  /// Adds twice `lobe` to a linear filter's variance, which is t(1 - t), with its second
  /// difference. Taking all of it away gives Catmull-Rom.
  HWY_INLINE void widen_linear(Float t, Float lobe) {
    const Float s = 1.0f - t;
    of[0] = lobe * s;
    of[3] = lobe * t;
    of[1] = s - 2.0f * of[0] + of[3];
    of[2] = t - 2.0f * of[3] + of[0];
  }
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
