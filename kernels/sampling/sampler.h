#pragma once

#include "kernels/sampling/horizontal_blur.h"
#include "kernels/sampling/texture.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Where part of a row of pixels looks: at its own place, plus scale·flow, in pixels.
struct RowPositions {
  int y = 0;
  Columns columns;
  const float* dx = nullptr;  ///< These two start at the first of the columns. Null is no flow.
  const float* dy = nullptr;
  float scale = 1;  ///< Not negative.
};

/// How far red (0), green (1) or blue (2) is displaced, relative to the flow.
inline float dispersion_scale(const Params& params, int channel) {
  return static_cast<float>(1 + (channel - 1) * params.optics.dispersion);
}

/// A horizontal blur, and how much of it each pixel takes.
struct BlurMix {
  const HorizontalBlur* blur = nullptr;
  Gain amount{0};
};

/// Samples a texture into a Row. The positions must have a `dx`.
extern const Kernel<void(const Texture& texture, Filter filter, const RowPositions& positions,
                         BlurMix mix, float* values)>
    sample_row;

/// A pixel's share of one level of a pyramid rises from 0 at the sigma of the level before to 1 at
/// the level's own, and falls to 0 at that of the next.
struct LevelShare {
  const float* sigma;  ///< Of each pixel.
  int level;
  bool is_last;
};

/// Adds each pixel's share of a level to `values`. The positions are in the pixels of level 0.
extern const Kernel<void(const Texture& texture, Filter filter, const RowPositions& positions,
                         BlurMix mix, LevelShare share, float* values)>
    add_level_row;

}  // namespace hazegen
