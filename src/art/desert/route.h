// The road, and the course that a drive takes. Lengths are in metres. The road runs along z, and x
// is to its right.
#pragma once

#include <array>

#include "art/desert/dice.h"
#include "hazegen/params.h"

namespace hazegen {

/// In a loop the land repeats after one `lap`, which is 0 otherwise. This is the length nearest to
/// `wanted` that fits a whole number of times in it.
double fit_to_lap(double wanted, double lap);

enum class Markings { kDashed, kDouble, kDashedAndSolid };

struct Route {
  /// The centre line is a sum of sine waves.
  struct Bend {
    double amplitude = 0;
    double wavelength = 1;
    double phase = 0;  ///< In turns, at z = 0.
  };

  /// `swing` multiplies how far a winding road turns.
  Route(Road road, Dice dice, double swing, double lap);

  double centre(double z) const;
  /// In radians to the right of the z axis.
  double heading(double z) const;

  bool is_paved = false;
  bool has_posts = false;
  bool has_edge_lines = false;
  Markings markings = Markings::kDashed;
  double half_width = 0;  ///< Of the asphalt, or of the way that is kept clear without it.
  double lane = 0;        ///< How far the camera is to the right of the centre line.
  double age = 0;         ///< From 0 for fresh asphalt to 1 for bleached and cracked.
  std::array<Bend, 2> bends;
};

}  // namespace hazegen
