// The sizes of turbulence's eddies, and how their lattices lie on the frame.
#pragma once

#include "air/tiling.h"
#include "picture/frame.h"

namespace hazegen {

/// The map from (x, y) to (a·x + b·y, c·y).
struct Shear {
  double a = 1;
  double b = 0;
  double c = 1;
};

/// Lengths are in widths.
struct EddyLayout {
  EddyLayout(const Params& params, const Canvas& canvas);

  /// Takes the frame to where stretched eddies are round. A shear stands in for the rotation, which
  /// would give the same statistics, so that rows stay rows.
  Shear unstretch;
  double inner_scale;
  double outer_scale;
  double pixel;  ///< Its longest side, once unstretched.

  /// `unstretch`, nudged in a tile so that the frame holds whole cells of every octave.
  Shear to_lattice;
  /// In a tile, how a lattice with cells of `period_cell` repeats. No octave has larger ones.
  LatticePeriod period;
  double period_cell = 0;
};

}  // namespace hazegen
