// A run of pixels that is painted a layer at a time.
#if defined(HAZEGEN_KERNELS_SPAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SPAN_INL_H
#undef HAZEGEN_KERNELS_SPAN_INL_H
#else
#define HAZEGEN_KERNELS_SPAN_INL_H
#endif

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// The most pixels that are painted together.
constexpr int kMaxSpan = 256;

struct Interval {
  float low = 0;
  float high = 0;
};

/// The least and the greatest of `value_at` over `count` pixels. Values must be from -1 to 1.
template <class ValueAt>
HWY_INLINE Interval bounds_of(int count, const ValueAt& value_at) {
  Float low = 1.0f;
  Float high = -1.0f;
  for (int i = 0; i < count; i += kLanes) {
    const Float value = value_at(i);
    low = min(low, value);
    high = max(high, value);
  }
  return {hn::GetLane(hn::MinOfLanes(FloatTag{}, low.lanes)),
          hn::GetLane(hn::MaxOfLanes(FloatTag{}, high.lanes))};
}

/// Up to kMaxSpan pixels from column `first`, with the points that they sample and the bounds
/// of those. With kConstantV they all have the same v, and `vs` is not read.
template <bool kConstantV>
struct Span {
  int first;
  int count;
  const float* us;
  const float* vs;
  Interval u;
  Interval v;
  RgbView out;

  HWY_INLINE Vec2 uv(int i) const {
    return {load(us + i), kConstantV ? Float(v.low) : load(vs + i)};
  }

  template <class Layer>
  HWY_INLINE void paint(const Layer& layer) const {
    for (int i = 0; i < count; i += kLanes) out.set(first + i, layer(uv(i), out.get(first + i)));
  }

  template <class Shows, class Layer>
  HWY_INLINE void paint_where(const Shows& shows, const Layer& layer) const {
    for (int i = 0; i < count; i += kLanes) {
      const Bool shown = shows(uv(i));
      if (!any(shown)) continue;
      const Rgb under = out.get(first + i);
      out.set(first + i, select(shown, layer(uv(i), under), under));
    }
  }
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
