#pragma once

#include "picture/picture.h"

namespace hazegen {

/// A flow as a texture: x in red and y in green, from -range at level 0 to +range at the top level.
/// Blue is mid-grey. `range` is in pixels, and what passes it is clipped.
Picture flow_as_colours(const Picture& flow, double range, const PixelFormat& format);

/// The largest displacement along either axis, in pixels.
double reach_of(const Picture& flow);

}  // namespace hazegen
