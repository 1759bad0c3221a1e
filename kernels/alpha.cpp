#include "kernels/alpha.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/alpha.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void unpremultiply(const FlowRow& flow, const float* alpha, const float* original, int width,
                   float* colours) {
  for (int x = 0; x < width; x += kLanes) {
    const Float change =
        abs(load(flow.dx + x)) + (flow.dy ? abs(load(flow.dy + x)) : 0.0f) + load(flow.blur, x);
    const Float cover = load(alpha + x);
    const Float divided = load(colours + x) / max(cover, 0.5f);
    store(select((change > 0.0f) & (cover > 0.5f), divided, load(original + x)), colours + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(unpremultiply)
#endif
