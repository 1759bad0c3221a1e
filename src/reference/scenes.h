// Each scene's colour at a point, as display values that are not yet clamped.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

Rgb classic(const Frame& frame, Vec2 uv);

/// These are drawn at the centres of the pixels, and then warped as a picture.
Rgb desert(const Frame& frame, Vec2 uv);
Rgb stripes(const Frame& frame, Vec2 uv);

/// From 0 for near to 1 for far.
double desert_depth(const Frame& frame, Vec2 uv);

}  // namespace hazegen::reference
