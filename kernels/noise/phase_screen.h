// A turbulent phase and its gradient, a row at a time.
#pragma once

#include <functional>
#include <vector>

#include "kernels/noise/eddies.h"
#include "kernels/noise/loop.h"

namespace hazegen {

class PhaseScreen {
 public:
  /// Where the points of a band lie on the screen, in the spectrum's unit, and when.
  struct Placement {
    Axis x;  ///< By column, on row 0. It must rise.
    double x_per_row;
    Axis y;  ///< By row.
    double boils;
  };

  /// `place` is asked once for each copy of the noise that a loop needs.
  PhaseScreen(const FramePlan& plan, const EddySpectrum& spectrum, Band band, std::uint32_t salt,
              const std::function<Placement(const LoopCopy&)>& place);

  /// What to make of the gradient g and the phase, each of which has an RMS of 1.
  struct Outputs {
    float* dx = nullptr;  ///< Gets dx_per_x·g.x. If it is null, so is `dy`.
    float* dy = nullptr;  ///< Gets dy_per_x·g.x + dy_per_y·g.y.
    float* phase = nullptr;
    float dx_per_x = 0;
    float dy_per_x = 0;
    float dy_per_y = 0;
  };

  void row(int y, const Outputs& out) const;

  /// Four rows of control points, and the fraction of the way from the second to the third.
  struct Cut {
    const float* rows[4];
    float fraction;
    Axis x;  ///< By column, in cells from the second point of each row.
    int cells;
  };

  /// Within one cell of a row, the phase and its slope up the screen are cubics.
  static constexpr int kCoefficients = 8;
  /// The floats from one coefficient's table to the next.
  static int table_stride(int cells) { return round_up(cells + 3 * kMaxLanes, kMaxLanes); }

 private:
  struct Copy {
    float weight;
    Placement cells;
    ControlPoints points;
  };

  Target target_;
  int width_;
  float phase_gain_;
  std::vector<Copy> copies_;
  Row scratch_{0};
};

}  // namespace hazegen
