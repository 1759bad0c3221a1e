// An integer hash, in which each bit of the result depends on every bit of the argument.
#if defined(HAZEGEN_KERNELS_SCRAMBLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SCRAMBLE_INL_H
#undef HAZEGEN_KERNELS_SCRAMBLE_INL_H
#else
#define HAZEGEN_KERNELS_SCRAMBLE_INL_H
#endif

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

HWY_INLINE Bits scramble(Bits x) {
  x = (x ^ hn::ShiftRight<16>(x)) * bits(0x7feb352d);
  x = (x ^ hn::ShiftRight<15>(x)) * bits(0x846ca68b);
  return x ^ hn::ShiftRight<16>(x);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
