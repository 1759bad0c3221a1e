// A plume is a stream of eddies, each a small lens. This places them; kernels and reference draw
// them. Lengths are in widths, from the bottom left corner, with y up.
#pragma once

#include <vector>

#include "hazegen/moment.h"

namespace hazegen {

struct Point {
  double x = 0;
  double y = 0;
};

/// At an offset p from its centre, let q = (p·short_axis, p·long_axis) and w = (1 - |q|²)², or 0
/// past the rim. It displaces by w·(q.x·across + q.y·along), and adds w·`density` and w·`tint`.
struct Eddy {
  Point centre;
  Point velocity;    ///< Per second.
  Point short_axis;  ///< Each is a direction over the radius that way.
  Point long_axis;
  Point across;
  Point along;
  Point reach;  ///< Half the size of its bounding box.
  double density = 0;
  double tint = 0;
};

/// The eddies of all the moment's plumes. `aspect` is the frame's.
std::vector<Eddy> place_eddies(const Moment& moment, double aspect);

}  // namespace hazegen
