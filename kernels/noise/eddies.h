// A turbulent phase field: octaves of cubic B-splines whose control points oscillate.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/noise/lattice.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Kolmogorov's spectrum between an inner and an outer scale, as octaves. Lengths are in any unit.
struct EddySpectrum {
  /// Octaves with cells under a `pixel` are left out, and the rest scaled up. Those that `zoom`
  /// takes under one fade out, and leave the rest as they are.
  EddySpectrum(double inner_scale, double outer_scale, double pixel = 0, double zoom = 1);

  struct Octave {
    int number;        ///< From 0 at the inner scale.
    double amplitude;  ///< Such that the gradient per `spacing` has an RMS of 1 on each axis.
    double boil_rate;  ///< Relative to that of the whole.
    LatticePeriod period;
  };

  /// Octaves of the caller's choosing, which have no scale for their phase.
  EddySpectrum(double lattice_spacing, std::vector<Octave> chosen)
      : spacing(lattice_spacing), octaves(std::move(chosen)), phase_rms(1) {}

  /// Makes every octave repeat with a lattice whose `cell` is that of the largest, or a double of
  /// it.
  void repeat(const LatticePeriod& period, double cell);

  double spacing = 0;  ///< Of the lattice that holds the sum: half the finest octave's cell.
  std::vector<Octave> octaves;  ///< From the finest up, each twice as large as the last.
  double phase_rms = 0;
};

/// A rectangle of control points on one lattice.
class ControlPoints {
 public:
  /// It may start a column sooner, since subdivision writes columns in pairs.
  ControlPoints(LatticePoint first, int columns, int rows)
      : first_{first.x & ~1, first.y},
        size_{columns + 1, rows},
        stride_(round_up(columns + 3 * kMaxLanes, kMaxLanes)),
        values_(stride_ * rows) {}

  LatticePoint first() const { return first_; }
  Size size() const { return size_; }
  /// By lattice row; it starts at the first column.
  float* row(std::int64_t y) const { return values_ + (y - first_.y) * stride_; }

 private:
  LatticePoint first_;
  Size size_;
  int stride_;
  Row values_;
};

/// Fills `finest` with the sum of all octaves. A spline is exactly a spline on a lattice twice as
/// fine, so one lattice holds them all, and a pixel costs the same however many there are.
///
/// One lattice of splines is stronger between its points than on them, which shows as stripes. So
/// each octave is two, half a cell apart on both axes, whose stripes cancel.
///
/// `boils` is the time in correlation times.
extern const Kernel<void(const EddySpectrum& spectrum, std::uint32_t seed, double boils,
                         const ControlPoints& finest)>
    sum_eddies;

}  // namespace hazegen
