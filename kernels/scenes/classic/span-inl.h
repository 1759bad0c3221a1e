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

/// Pixels that are painted together.
constexpr int kSpan = 256;

struct Range {
  float low = 0;
  float high = 0;
};

/// Of the values that `value_at` gives for `count` pixels.
template <class ValueAt>
HWY_INLINE Range range_of(int count, const ValueAt& value_at) {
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

/// Up to kSpan pixels from column `first`, and where they look. On a level row they all have one v.
template <bool kLevel>
struct Span {
  int first;
  int count;
  const float* us;
  const float* vs;
  Range u;
  Range v;
  RgbView out;

  HWY_INLINE Vec2 uv(int i) const { return {load(us + i), kLevel ? Float(v.low) : load(vs + i)}; }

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
