#pragma once

#include <vector>

#include "hazegen/params.h"

namespace hazegen {

inline constexpr int kWeightBits = 14;
inline constexpr int kWeightOne = 1 << kWeightBits;

/// The taps to the left and right of a sample. The centre has the weight that they leave.
struct HorizontalBlur {
  /// For a texture that has this many texels to the frame's width.
  HorizontalBlur(const OpticsParams& optics, double texels_per_width);

  struct Tap {
    float shift;  ///< In texels. It is also `whole`, plus `part` over kWeightOne.
    int whole;
    int part;
    float weight;
  };

  std::vector<Tap> taps;
  float total_weight = 0;
  int reach = 0;
};

}  // namespace hazegen
