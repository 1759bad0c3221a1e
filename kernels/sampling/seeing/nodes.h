// The coarse grid on which the point-spread function is found.
#pragma once

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

inline constexpr int kNodeSpacing = LightPath::kNodeSpacing;

/// The first node is on the first pixel, and the last is past the last.
constexpr int nodes_across(int pixels) { return (pixels - 1) / kNodeSpacing + 2; }

/// `count` values at each node of some rows of nodes.
class NodeValues {
 public:
  NodeValues(int width, Band rows, int count)
      : first_(rows.first),
        count_(count),
        // An odd number of cache lines spreads a node's values over the cache's sets.
        stride_(((nodes_across(width) + kMaxLanes - 1) / kMaxLanes | 1) * kMaxLanes),
        values_((rows.last - rows.first) * count * stride_) {}

  /// One of the values, along a row of nodes.
  float* row(int y, int value = 0) const {
    return values_ + ((y - first_) * count_ + value) * stride_;
  }
  int stride() const { return stride_; }

 private:
  int first_;
  int count_;
  int stride_;
  Row values_;
};

/// Interpolates one of the values to the pixels of row `y`.
extern const Kernel<void(const NodeValues& nodes, int value, int y, int width, float* out)>
    interpolate_nodes;

}  // namespace hazegen
