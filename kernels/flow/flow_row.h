#pragma once

#include "kernels/simd/row.h"

namespace hazegen {

/// What a row of pixels sees, in pixels. A null row is 0 all along.
struct FlowRow {
  /// A second look, at what the mirage reflects. It shares `dx`.
  struct Mirror {
    const float* cover = nullptr;  ///< How much of it is mixed in.
    const float* dy = nullptr;
    const float* sigma = nullptr;
  };

  const float* dx = nullptr;  ///< If this is null, so are the rest, and the pixels pass through.
  const float* dy = nullptr;
  const float* sigma = nullptr;           ///< Of the round blur.
  const float* sideways_sigma = nullptr;  ///< Of a further blur along the row.
  Gain mask{0};                           ///< How strongly the haze acts.
  Gain blur{0};                           ///< How much of the horizontal blur to mix in.
  Gain tint{0};
  const float* crest = nullptr;  ///< If it was asked for, and the field has one.
  Mirror mirror;
};

}  // namespace hazegen
