// What goes into one frame and what comes out, for the kernels and the reference alike.
#pragma once

#include "core/picture.h"

namespace hazegen {

/// What all the frames of a clip have in common.
struct Canvas {
  Size size;
  /// Any integer format.
  PixelFormat format;
  /// The displayed width of a pixel over its height.
  double pixel_aspect = 1;

  /// The displayed width of the frame over its height.
  double aspect() const { return pixel_aspect * size.width / size.height; }
};

/// Each is null or has the canvas's size. Their rows need no padding or alignment.
struct FrameInputs {
  SharedPicture picture;  ///< In the canvas's format; without it the scene is drawn.
  SharedPicture mask;     ///< These three are in kMatteFormat.
  SharedPicture holdout;
  SharedPicture depth;
};

/// Each is null or has the canvas's size, and comes from Picture::allocate or a PicturePool.
struct FrameOutputs {
  const Picture* frame = nullptr;  ///< In the canvas's format; never null.
  const Picture* clean = nullptr;  ///< The same, before the haze.
  const Picture* flow = nullptr;   ///< In kFlowFormat: frame(x, y) = clean(x + dx, y + dy).
};

}  // namespace hazegen
