// Between a picture's values and linear light, in which diffuse white is 1.
#if defined(HAZEGEN_KERNELS_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_TRANSFER_INL_H
#undef HAZEGEN_KERNELS_TRANSFER_INL_H
#else
#define HAZEGEN_KERNELS_TRANSFER_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

HWY_INLINE Float exp(Float x) { return hn::Exp(FloatTag{}, x.lanes); }
/// Of 0, it is about -69.
HWY_INLINE Float log(Float x) { return hn::Log(FloatTag{}, max(x, 1e-30f).lanes); }
HWY_INLINE Float pow(Float x, float power) { return exp(log(x) * power); }

/// IEC 61966-2-1.
struct SrgbCurve {
  HWY_INLINE static Float to_light(Float x) {
    return select(x < 0.04045f, x * (1 / 12.92f), pow((x + 0.055f) * (1 / 1.055f), 2.4f));
  }
  HWY_INLINE static Float to_value(Float x) {
    return select(x < 0.0031308f, x * 12.92f, pow(x, 1 / 2.4f) * 1.055f - 0.055f);
  }
};

/// BT.2100, with white at 203 cd/m².
struct PqCurve {
  static constexpr float kPeak = 10000.0f / 203;
  static constexpr float kM1 = 2610.0f / 16384;
  static constexpr float kM2 = 2523.0f / 32;
  static constexpr float kC1 = 107.0f / 128;
  static constexpr float kC2 = 2413.0f / 128;
  static constexpr float kC3 = 2392.0f / 128;

  HWY_INLINE static Float to_light(Float x) {
    // The curve has a pole just short of 2.
    const Float root = pow(min(x, 1.25f), 1 / kM2);
    return pow((root - kC1) / (kC2 - root * kC3), 1 / kM1) * kPeak;
  }
  HWY_INLINE static Float to_value(Float x) {
    const Float root = pow(x * (1 / kPeak), kM1);
    return pow((root * kC2 + kC1) / (root * kC3 + 1.0f), kM2);
  }
};

/// BT.2100, with white at 75% of the signal.
struct HlgCurve {
  static constexpr float kWhite = 3.1796f;
  static constexpr float kA = 0.17883277f;
  static constexpr float kB = 0.28466892f;
  static constexpr float kC = 0.55991073f;

  HWY_INLINE static Float to_light(Float x) {
    return select(x < 0.5f, x * x * 4.0f, exp((min(x, 2.0f) - kC) * (1 / kA)) + kB) * (1 / kWhite);
  }
  HWY_INLINE static Float to_value(Float x) {
    x *= kWhite;
    return select(x < 1.0f, sqrt(x) * 0.5f, log(x - kB) * kA + kC);
  }
};

struct LinearCurve {
  HWY_INLINE static Float to_light(Float x) { return x; }
  HWY_INLINE static Float to_value(Float x) { return x; }
};

/// Calls `work` with the transfer's curve.
template <class Work>
HWY_INLINE void with_curve(Transfer transfer, const Work& work) {
  switch (transfer) {
    case Transfer::kLinear: return work(LinearCurve{});
    case Transfer::kPq: return work(PqCurve{});
    case Transfer::kHlg: return work(HlgCurve{});
    case Transfer::kAuto:
    case Transfer::kSrgb: return work(SrgbCurve{});
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
