// Changes of size, subsampling, depth, range, matrix, transfer and primaries, all made by zimg.
#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

enum class Smoothing {
  kSharp,  ///< Bicubic.
  kSoft,   ///< Bilinear, which never overshoots.
};

/// The picture as `to` describes it, going by the tags' code points alone. Linear light is 1 at
/// HDR's reference white. Alpha is flattened over black unless `to` has it. Shares the samples when
/// nothing changes.
Picture transform(const TaggedPicture& from, const PictureSpec& to,
                  Smoothing smoothing = Smoothing::kSharp);

}  // namespace hazegen
