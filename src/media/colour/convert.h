#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// The picture at the size and in the format of `to`. HDR is tone-mapped unless `to` is HDR, and
/// alpha is flattened over black unless `to` has it. Shares the samples when nothing changes.
Picture convert(const TaggedPicture& from, const PictureSpec& to, Crop crop = {});

}  // namespace hazegen
