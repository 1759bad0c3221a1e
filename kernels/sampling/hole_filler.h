// Spreads the values that are known over those that are not, by pull-push interpolation.
#pragma once

#include <functional>

#include "kernels/simd/frame_plan.h"

namespace hazegen {

class HoleFiller {
 public:
  /// Fills two Rows with row `y`: its values, and how well each is known, from 0 to 1. Several
  /// threads may call it at once.
  using ReadRow = std::function<void(int y, float* values, float* weights)>;

  HoleFiller(const FramePlan& plan, Size size, const ReadRow& read_row);

  /// Writes a smooth estimate of a row, which is 0 if nothing at all is known.
  void row(int y, float* values) const;

 private:
  Target target_;
  Picture half_;  ///< The estimate, at half the size.
};

}  // namespace hazegen
