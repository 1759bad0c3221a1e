#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

enum class Smoothing {
  kSharp,  ///< Bicubic.
  kSoft,   ///< Bilinear, which never overshoots.
};

struct Resampling {
  Size size;
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  ChromaSiting from_siting = ChromaSiting::kLeft;
  ChromaSiting to_siting = ChromaSiting::kLeft;
  Smoothing smoothing = Smoothing::kSharp;
};

/// An integer picture at another size or chroma subsampling, with its levels as they are. It is the
/// picture itself when neither changes.
Picture resample(const Picture& picture, const Resampling& to);

/// A view of the middle of a picture.
Picture cropped(const Picture& picture, Crop crop);

/// A copy at a size no smaller, filled by repeating the last column and row.
Picture extended(const Picture& picture, Size size);

}  // namespace hazegen
