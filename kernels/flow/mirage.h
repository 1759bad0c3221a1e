// The inferior mirage: rows just below the horizon also show what is above it, upside down.
#pragma once

#include <optional>

#include "kernels/flow/flow_row.h"
#include "kernels/flow/hot_air.h"
#include "kernels/flow/mask.h"
#include "kernels/noise/phase_screen.h"

namespace hazegen {

/// What is the same all along one row of the mirage.
struct MirageLine {
  float steepness;  ///< Its dip over the critical angle.
  float per_row;    ///< How that grows from one row to the next.
  float shift;      ///< The rows to the point that it mirrors.
  float pools;
  float opacity;
};

class Mirage {
 public:
  struct Rows {
    explicit Rows(int width) : cover(width), dy(width), sigma(width) {}

    Row cover;
    Row dy;
    Row sigma;
  };

  /// `plan` outlives it.
  Mirage(const FramePlan& plan, const MaskMattes& mattes, Band band);

  /// Whether the rays of row `y` turn back up before they reach the ground.
  bool covers(int y) const;

  /// What a row that it covers reflects, through the haze. The result is kept in `rows`.
  FlowRow::Mirror reflect(int y, Gain mask, const FlowRow& haze, const Rows& rows);

 private:
  static constexpr double kDipPerPatch = 0.0014;

  PhaseScreen make_pools(int first_row) const;
  Gain mask_of_ground(int y, float* scratch);

  const FramePlan& plan_;
  MaskMattes mattes_;
  Band band_;
  HotAir air_;
  Axis dip_;  ///< Below the horizontal, by row.
  EddySpectrum patches_{1, 2};
  std::optional<PhaseScreen> pools_;
  std::optional<Row> ground_mask_;
};

}  // namespace hazegen
