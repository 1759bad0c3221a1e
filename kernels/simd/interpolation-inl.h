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

/// The weights of 2 taps (linear) or 4 (Catmull-Rom), a fraction `t` past the first or second.
template <int kTaps>
struct Weights {
  HWY_INLINE explicit Weights(Float t) {
    if constexpr (kTaps == 2) {
      of[0] = 1.0f - t;
      of[1] = t;
    } else {
      const Float s = 1.0f - t;
      const Float lobe = -0.5f * s * t;
      of[0] = lobe * s;
      of[3] = lobe * t;
      of[1] = s - 2.0f * of[0] + of[3];
      of[2] = t - 2.0f * of[3] + of[0];
    }
  }

  HWY_INLINE Float weigh(const Float (&values)[kTaps]) const {
    if constexpr (kTaps == 2) return mix(values[0], values[1], of[1]);
    Float sum = values[0] * of[0];
    for (int i = 1; i < kTaps; ++i) sum += values[i] * of[i];
    return sum;
  }

  Float of[kTaps];
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
