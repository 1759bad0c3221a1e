// A plane at several blurs.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

class Pyramid {
 public:
  /// `shrink` is the plane's sample across, in the frame's pixels. Unless `is_soft`, it has no
  /// blurs.
  Pyramid(const Frame& frame, Grid<double> plane, int shrink, Edge edge, bool is_soft);

  /// The blurs that it holds, in samples.
  std::vector<double> sigmas() const;

  /// At a point in samples, with a round blur of `sigma` samples and some of the horizontal one.
  double sample(Vec2 point, double sigma, double blur) const;

 private:
  struct Level {
    Grid<double> texels;
    double texel;  ///< Its width, in samples.
    double sigma;  ///< For the first, the most that its filter is widened to.
  };

  double texel_at(const Grid<double>& texels, std::int64_t x, std::int64_t y) const;
  double sample_level(const Level& level, Vec2 point, double sigma, double blur) const;

  const Frame& frame_;
  int shrink_;
  Edge edge_;
  std::vector<Level> levels_;
};

}  // namespace hazegen::reference
