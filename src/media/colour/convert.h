#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// The picture at the size, in the format and in the colours of `to`. HDR and a scene's light are
/// tone-mapped unless `to` holds them, and alpha is flattened over black unless `to` has it. Shares
/// the samples when nothing changes.
Picture convert(const TaggedPicture& from, const PictureSpec& to, Crop crop = {});

/// The same for a part of the picture. A window holds the pixels that converting the whole gives.
Picture convert_part(const TaggedPicture& from, const PictureSpec& to, const Framing& framing);

/// Gives YUV one of the matrices that are a weighted sum of red, green and blue, which the engine
/// needs: `matrix` if it is one, and otherwise the usual one for the primaries.
void set_matrix(PictureSpec& spec, int matrix);

}  // namespace hazegen
