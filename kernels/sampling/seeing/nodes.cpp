#include "kernels/sampling/seeing/nodes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/nodes.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/seeing/nodes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void interpolate_nodes(const NodeValues& nodes, int value, int y, int width, float* out) {
  const float* const upper = nodes.row(y / kNodeSpacing, value);
  const float* const lower = nodes.row(y / kNodeSpacing + 1, value);
  for (int x = 0; x < width; x += kLanes) {
    const BetweenNodes between(x, width);
    store(mix(between(upper), between(lower), kFractions[y % kNodeSpacing]), out + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(interpolate_nodes)
#endif
