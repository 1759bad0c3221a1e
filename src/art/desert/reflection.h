// What the desert's mirage reflects. The mirage folds a picture at the horizon, which is right only
// for the sky and the skyline. So it is given a picture of its own, the backdrop, in which each
// tree, dune and title is lifted until the fold hangs it from its foot. Near ones are lifted out
// of the mirage's reach.
#pragma once

#include "art/desert/layout.h"

namespace hazegen {

/// The rows of a frame that the mirage reads or covers.
struct MirageRows {
  /// `params` have been through follow_camera(). `critical_angle` is the mirage's steepest dip.
  static MirageRows of(const Params& params, Size frame, double critical_angle);

  int top = 0;           ///< Even, since two rows may share their chroma.
  int backdrop_end = 0;  ///< It reads from `top` up to this one,
  int end = 0;           ///< and covers none from this one on.

  bool empty() const { return top == end; }
  /// Whether the backdrop has any of the rows from `first` up to `last`.
  bool reflects(int first, int last) const { return last > top && first < backdrop_end; }
  bool operator==(const MirageRows&) const = default;
};

/// How far the backdrop lifts something that is so many metres away, as a slope.
double reflection_lift(double distance);

/// The same, in whole rows.
int reflection_lift_rows(const Camera& camera, double distance);

}  // namespace hazegen
