#pragma once

#include "picture/picture.h"

namespace hazegen {

/// What becomes of the colour where a picture has alpha.
enum class AlphaUse { kNone, kMultiply, kDivide };

/// The picture in another colour model, matrix, range or depth, rounded once. Black and white are
/// exact at every depth, which they are not in libswscale, whose 16-bit white is 65280. Neither
/// format is subsampled, unless both are in the same way and share their matrix.
Picture recolour(const Picture& picture, const PixelFormat& format, AlphaUse use = AlphaUse::kNone);

/// Whether each plane of one format follows from the same plane of the other alone.
bool planes_correspond(const PixelFormat& a, const PixelFormat& b);

}  // namespace hazegen
