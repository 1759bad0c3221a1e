// A turbulent phase screen.
#pragma once

#include "air/tiling.h"
#include "reference/maths.h"

namespace hazegen::reference {

struct Phase {
  double value = 0;
  Vec2 gradient;

  Phase operator+(const Phase& other) const {
    return {value + other.value, gradient + other.gradient};
  }
  Phase operator*(double scale) const { return {value * scale, gradient * scale}; }
};

/// An integer hash.
std::uint32_t scrambled(std::uint32_t x);

/// One octave's two lattices, whose points have a variance of 1 between them. Lengths are in the
/// unit of `cell`.
Phase octave_at(Vec2 point, int number, double cell, std::uint32_t seed, double boils,
                const LatticePeriod& period = {});

/// Octaves whose variance grows as their size to the 5/3, scaled so that the value, and the
/// gradient on each axis, have an RMS of 1. Lengths are in any one unit.
class Kolmogorov {
 public:
  /// Octaves with cells under a `pixel` are left out, and those that `zoom` takes under one fade.
  Kolmogorov(double inner_scale, double outer_scale, double pixel = 0, double zoom = 1);

  /// Makes every octave repeat with a lattice whose `cell` is that of the largest, or a double of
  /// it.
  void repeat(const LatticePeriod& period, double cell);

  Phase at(Vec2 point, std::uint32_t seed, double boils) const;
  /// The RMS of the true gradient over that of the value.
  double slope_over_value() const { return std::sqrt(gradient_variance_ / value_variance_); }

 private:
  struct Octave {
    int number;
    double cell;
    double variance;
    double fade;
    double boil_rate;
    LatticePeriod period;
  };

  std::vector<Octave> octaves_;
  double value_variance_ = 0;
  double gradient_variance_ = 0;
};

}  // namespace hazegen::reference
