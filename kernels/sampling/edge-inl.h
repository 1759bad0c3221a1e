// What lies outside a picture.
#if defined(HAZEGEN_KERNELS_EDGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_EDGE_INL_H
#undef HAZEGEN_KERNELS_EDGE_INL_H
#else
#define HAZEGEN_KERNELS_EDGE_INL_H
#endif

#include "hazegen/params.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Brings a position into the range from 0 to `extent`.
HWY_INLINE Float fold(Float position, float extent, Edge edge) {
  if (edge != Edge::kClamp) {
    const float period = edge == Edge::kMirror ? 2 * extent : extent;
    position = position - floor(position * (1 / period)) * period;
    if (edge == Edge::kMirror) position = min(position, period - position);
  }
  return clamp(position, 0.0f, extent);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
