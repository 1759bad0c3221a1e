// A plane at several blurs, so that a blur of any size costs two samples.
//
// Level 0 is the plane, whose filter widens to give a small blur in one sample. Level 1 is that at
// half size, under a binomial filter of six taps, and level 2 is that under one of five. Each later
// level is the one before, halved by a box and filtered by five taps. Those have more than a texel
// of blur, so a linear filter on them shows no texels.
#pragma once

#include <vector>

#include "kernels/sampling/sampler.h"

namespace hazegen {

/// The level's blur in pixels, with that of the linear filter that reads it. For level 0, the
/// most that its filter gives.
float level_sigma(int level);

class Pyramid {
 public:
  /// `top` is the highest value that the texture holds. Unless `is_soft`, there is only level 0.
  Pyramid(const FramePlan& plan, Texture texture, float top, bool is_soft);

  const std::vector<Texture>& levels() const { return levels_; }

 private:
  std::vector<Texture> levels_;
};

/// Samples the pyramids of one grid, for one band.
class PyramidSampler {
 public:
  /// `shrink` is the grid's pixel across, in the frame's pixels.
  PyramidSampler(const FramePlan& plan, int shrink);

  /// `sigma` is each pixel's round blur, or null for none; `blur` mixes in the horizontal one.
  void sample(std::span<const SampledPlane> planes, const RowPositions& positions,
              const float* sigma, Gain blur) const;

 private:
  Target target_;
  Filter filter_;
  std::vector<HorizontalBlur> blurs_;  ///< By level.
};

}  // namespace hazegen
