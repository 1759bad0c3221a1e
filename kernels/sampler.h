#pragma once

#include "kernels/target.h"
#include "kernels/texture.h"

namespace hazegen {

/// Where a row of pixels looks: at its own place, plus scale·flow, plus a shift, all in pixels.
struct Probe {
  int y = 0;
  const float* dx = nullptr;  ///< Null for no flow at all.
  const float* dy = nullptr;  ///< Null for none up or down.
  float scale = 1;
  float shift_x = 0;
  float shift_y = 0;
};

/// Samples a row as wide as the texture into a Row. The probe must have a `dx`.
extern const Kernel<void(const Texture& texture, Filter filter, const Probe& probe, float* values)>
    sample_row;

}  // namespace hazegen
