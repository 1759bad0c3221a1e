// Where a look's parts are in the frame, for front ends that draw handles on it.
#pragma once

#include "hazegen/moment.h"

namespace hazegen {

/// The parameters' own values, except in the desert, where the camera moves them.
struct Placement {
  /// What moves the field, the mask, the plumes and the horizon.
  AnchorParams anchor;
  double sun_x = 0;  ///< In widths from the left edge.
  double sun_y = 0;  ///< In heights from the bottom edge.
  double zoom = 1;   ///< How much the camera magnifies the scene.
};

/// For a frame of square pixels. Throws UsageError for a value or a size that cannot be.
HAZEGEN_API Placement placement_of(const Moment& moment, Size size);

}  // namespace hazegen
