// Interpolates between the nodes at which the point-spread function is found.
#if defined(HAZEGEN_KERNELS_NODES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_NODES_INL_H
#undef HAZEGEN_KERNELS_NODES_INL_H
#else
#define HAZEGEN_KERNELS_NODES_INL_H
#endif

#include "kernels/sampling/seeing/nodes.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Interpolates along rows of nodes, at a vector of columns.
class BetweenNodes {
 public:
  /// Columns outside the `width` take the value at its edge.
  HWY_INLINE BetweenNodes(int x, int width)
      : BetweenNodes(clamp(columns(x), 0.0f, static_cast<float>(width - 1)) *
                     (1.0f / kNodeSpacing)) {}

  HWY_INLINE Float operator()(const float* row) const { return node_.between(row, fraction_); }

 private:
  HWY_INLINE explicit BetweenNodes(Float position)
      : node_(to_int(floor(position)), 1), fraction_(fract(position)) {}

  Lookup node_;
  Float fraction_;
};

/// The weight of the row of nodes below pixel row y, indexed by y % kNodeSpacing.
inline constexpr float kFractions[kNodeSpacing] = {0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
