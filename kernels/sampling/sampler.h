#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/sampling/texture.h"
#include "kernels/simd/row.h"
#include "kernels/simd/target.h"

namespace hazegen {

inline constexpr int kWeightBits = 14;
inline constexpr int kWeightOne = 1 << kWeightBits;

/// The taps of a horizontal blur. The centre has the weight that they leave.
struct Comb {
  struct Tooth {
    float shift;  ///< In texels: `whole`, and `part` in kWeightOne.
    int whole;
    int part;
    float weight;
  };

  void add(float shift, float weight) {
    const auto fixed = static_cast<int>(std::lround(shift * kWeightOne));
    teeth.push_back({shift, fixed >> kWeightBits, fixed & (kWeightOne - 1), weight});
    total_weight += weight;
    reach = std::max(reach, static_cast<int>(std::abs(shift)) + 1);
  }

  std::vector<Tooth> teeth;
  float total_weight = 0;
  int reach = 0;
};

/// Where a row of pixels looks: at its own place, plus scale·flow, plus a shift, all in pixels.
struct Probe {
  int y = 0;
  const float* dx = nullptr;  ///< Null for no flow at all.
  const float* dy = nullptr;  ///< Null for none up or down.
  float scale = 1;            ///< Not negative.
  float shift_x = 0;
  float shift_y = 0;
  const Comb* comb = nullptr;  ///< A blur that sample_row mixes in by `blur`.
  Gain blur{0};
};

/// Samples a row as wide as the texture into a Row. The probe must have a `dx`.
extern const Kernel<void(const Texture& texture, Filter filter, const Probe& probe, float* values)>
    sample_row;

}  // namespace hazegen
