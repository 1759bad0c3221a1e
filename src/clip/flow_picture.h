#pragma once

#include "picture/picture.h"

namespace hazegen {

/// A flow as a texture: x in red and y in green, from -range at level 0 to +range at the top level.
/// Blue is mid-grey. `range` is in pixels, and what passes it is clipped.
Picture flow_as_colours(const Picture& flow, double range, const PixelFormat& format);

/// Along either axis, in pixels.
double largest_displacement(const Picture& flow);

}  // namespace hazegen
