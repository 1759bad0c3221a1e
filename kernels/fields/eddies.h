// Turbulence's phase field: octaves of cubic B-splines whose control points oscillate.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/noise/lattice.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Kolmogorov's spectrum between the inner and the outer scale, as octaves.
struct EddySpectrum {
  explicit EddySpectrum(const FramePlan& plan);

  double cell = 0;       ///< The finest octave's cell, in widths. Each next one is twice as large.
  int first_octave = 0;  ///< How many were left out for being finer than a pixel.
  /// From the finest up, such that the gradient per finest cell has an RMS of 1 on each axis.
  std::vector<double> amplitudes;
  double phase_rms = 0;
};

/// A rectangle of control points on one lattice.
class ControlPoints {
 public:
  ControlPoints(LatticePoint first, int columns, int rows)
      : first_(first),
        size_{columns, rows},
        stride_(round_up(columns + kMaxLanes, kMaxLanes)),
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
/// `boils` is the time in correlation times.
extern const Kernel<void(const EddySpectrum& spectrum, std::uint32_t seed, double boils,
                         const ControlPoints& finest)>
    sum_eddies;

}  // namespace hazegen
