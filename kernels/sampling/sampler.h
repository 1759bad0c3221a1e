#pragma once

#include <span>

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

/// A texel of this level of a pyramid is 2 to this power pixels wide.
constexpr int level_shift(int level) { return level > 1 ? level - 1 : level; }

/// The levels of a plane's pyramid, and the Row that takes its samples.
struct SampledPlane {
  std::span<const Texture> levels;
  float* values;
};

/// Planes whose textures differ only in their texels are sampled together, and share their weights.
inline constexpr int kMostSampledPlanes = 3;

/// Samples level 0. The positions must have a `dx`.
extern const Kernel<void(std::span<const SampledPlane> planes, Filter filter,
                         const RowPositions& positions, BlurMix mix)>
    sample_row;

/// Samples the levels, blurring each pixel by its `sigma`. The positions are in the pixels of
/// level 0. `blurs` has a horizontal blur for each level, unless `amount` is 0.
extern const Kernel<void(std::span<const SampledPlane> planes, Filter filter,
                         const RowPositions& positions, const float* sigma,
                         const HorizontalBlur* blurs, Gain amount)>
    sample_levels;

}  // namespace hazegen
