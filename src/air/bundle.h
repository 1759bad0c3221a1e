// The rays that a pixel gathers: over the lens, and over the exposure. Their mean and spread are
// smooth, so they are found on a coarse grid. This plans that grid for kernels and reference alike.
#pragma once

#include <vector>

#include "hazegen/params.h"
#include "picture/frame.h"

namespace hazegen {

/// What a field says of itself, so that it is sampled finely enough.
struct FieldDetail {
  double wavelength = 1;  ///< The shortest that matters, in widths.
  double frequency = 0;   ///< The highest at a fixed point, in cycles a second.
  /// Multiplies the strength that `auto` follows. 0 is one ray, for a field that copies a shader.
  double softening = 1;
  /// The variance of dx less that of dy, over their sum. Up to 1, for a field that has no dy.
  double sideways = 0;
};

/// FieldDetail's `sideways`, for a field that displaces at right angles to `direction`.
double sideways_across(double direction);

struct Bundle {
  /// A wider lens gets a coarser grid, so that it costs no more.
  static constexpr int kMostNodesInRadius = 12;
  static constexpr int kMostWeights = 2 * kMostNodesInRadius + 1;

  /// `strength` is what `auto` follows.
  static Bundle plan(const Params& params, const Canvas& canvas, const FieldDetail& detail,
                     double strength);

  /// Pixels between nodes, the first of which is on the top left pixel; 0 for one ray.
  double step = 0;
  /// The same from row to row. It differs only in a tile, where each divides its side.
  double step_down = 0;
  /// The lens, as the weights of an odd number of nodes across and down. Each adds up to 1.
  std::vector<double> across;
  std::vector<double> down;
  /// The exposure, as seconds after the frame's time, which weigh the same.
  std::vector<double> delays;
  /// The sigmas of the round blur, and of a further one along the row, over the rays' RMS spread.
  double round_gain = 0;
  double sideways_gain = 0;

  bool is_one_ray() const { return step == 0; }
};

/// What `auto` gives at a strength, in widths and in seconds.
double automatic_diffusion(double strength);
double automatic_shutter(double strength);

}  // namespace hazegen
