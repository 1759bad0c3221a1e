// Changes of a picture's size that leave its levels as they are.
#pragma once

#include "media/colour/transform.h"

namespace hazegen {

struct Resampling {
  Size size;
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  ChromaSiting from_siting = ChromaSiting::kLeft;
  Smoothing smoothing = Smoothing::kSharp;
};

/// The picture at another size or chroma subsampling, with chroma sited on the left.
Picture resample(const Picture& picture, const Resampling& to);

/// A view of the middle of a picture.
Picture cropped(const Picture& picture, Crop crop);

/// The size at which the picture keeps its shape with square pixels.
Size size_in_square_pixels(const PictureSpec& picture);

/// A copy at a size no smaller, filled by repeating the last column and row.
Picture extended(const Picture& picture, Size size);

/// The image itself if it is shown in the proportions of `frame`. Otherwise it is scaled to fit
/// inside `frame`, between bars that are black, and clear if it has alpha.
TaggedPicture letterboxed(const TaggedPicture& image, const PictureSpec& frame);

}  // namespace hazegen
