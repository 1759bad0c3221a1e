// The classic scene at any point. It has hard edges, so it is evaluated where each pixel looks,
// and not drawn first and then warped. Only its smooth noises come from lookup tables.
#pragma once

#include <array>
#include <span>

#include "kernels/sampling/sampler.h"
#include "kernels/scenes/classic/classic_tables.h"

namespace hazegen {

/// In uv.
struct Cactus {
  float x;
  float base;
  float top;
  float arm_side;  ///< 1 or -1.
};

/// What the shader reads, besides the parameters.
struct ClassicUniforms {
  const LookupTable* clouds = nullptr;  ///< How much of the sky they hide.
  const LookupTable* sand = nullptr;    ///< How bright it is.
  const LookupTable* ridge = nullptr;   ///< The top of the mountains, in its first row.
  std::array<Cactus, 3> cacti{};
};

/// The scene's colours where a row looks, `shift` pixels to the right.
extern const Kernel<void(const FramePlan& plan, const ClassicUniforms& uniforms,
                         const RowPositions& row, float shift, std::span<const Row, 3> out)>
    shade_classic;

/// Fades from `clean` to `warped` by the mask, and brightens the crests of the haze's ripple.
/// Either pointer may be null. The result replaces `warped`.
extern const Kernel<void(const RgbRow* clean, Gain mask, const float* crest, float shimmer,
                         int width, const RgbRow& warped)>
    finish_classic;

}  // namespace hazegen
