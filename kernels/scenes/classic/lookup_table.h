#pragma once

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// A smooth function of u and v, on a grid whose first and last points lie on the frame's edges.
class LookupTable {
 public:
  // Interpolation reads one column and one row past the last, so both are padded.
  explicit LookupTable(Size size)
      : size_(size),
        stride_(round_up(size.width + 1, kRowAlignment)),
        values_(stride_ * (size.height + 1)) {}

  Size size() const { return size_; }
  int stride() const { return stride_; }
  Axis u() const { return {0, 1.0 / (size_.width - 1)}; }
  Axis v() const { return {0, 1.0 / (size_.height - 1)}; }
  float* row(int y) const { return values_ + y * stride_; }

 private:
  Size size_;
  int stride_;
  Row values_;
};

}  // namespace hazegen
