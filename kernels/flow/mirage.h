// The inferior mirage: rows just below the horizon show what is above it, upside down.
#pragma once

#include <optional>

#include "kernels/flow/hot_air.h"
#include "kernels/noise/noise.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

class Mirage {
 public:
  explicit Mirage(const FramePlan& plan);

  /// Whether the rays of row `y` turn back up before they reach the ground.
  bool covers(int y) const;

  /// Adds the mirage to `dy`, which holds the haze, on a row that it covers.
  void add(int y, Gain mask, float* dy);

 private:
  const FramePlan& plan_;
  HotAir air_;
  Axis dip_;  ///< Below the horizontal, by row.
  std::optional<NoiseRows> pools_;
};

}  // namespace hazegen
