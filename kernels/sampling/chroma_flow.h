#pragma once

#include "kernels/flow/flow_row.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// The flow of a row of subsampled chroma: the mean over the pixels that each sample covers, in
/// samples.
class ChromaFlow {
 public:
  /// For rows of `width` pixels.
  ChromaFlow(const FramePlan& plan, int width);

  FlowRow between(const FlowRow& upper, const FlowRow& lower) const;

 private:
  const float* average(const float* upper, const float* lower, double scale, float* out) const;
  Gain average(Gain upper, Gain lower, float* out) const;

  Target target_;
  PixelFormat format_;
  int width_;
  Row dx_;
  Row dy_;
  Row sigma_;
  Row sideways_sigma_;
  Row blur_;
  Row tint_;
  RgbRow mirror_;
};

}  // namespace hazegen
