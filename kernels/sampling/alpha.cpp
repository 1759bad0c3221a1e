#include "kernels/sampling/alpha.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/alpha.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void unpremultiply(const float* alpha, float clear, const float* original, int width,
                   float* colours) {
  for (int x = 0; x < width; x += kLanes) {
    const Float cover = load(alpha + x);
    const Float divided = load(colours + x) / max(cover, clear);
    store(select(cover > clear, divided, load(original + x)), colours + x);
  }
}

void restore_unmoved(const FlowRow& flow, const float* original, int width, float* values) {
  for (int x = 0; x < width; x += kLanes) {
    Float change = abs(load(flow.dx + x)) + load(flow.blur, x) + load(flow.tint, x);
    for (const float* const row : {flow.dy, flow.sigma, flow.sideways_sigma, flow.mirror.cover}) {
      if (row) change += abs(load(row + x));
    }
    store(select(change > 0.0f, load(values + x), load(original + x)), values + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(unpremultiply)
HAZEGEN_EXPORT(restore_unmoved)
#endif
