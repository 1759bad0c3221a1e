// What goes into one frame and what comes out, for the kernels and the reference alike.
#pragma once

#include "picture/picture.h"

namespace hazegen {

/// The shape of a frame.
struct Canvas {
  Size size;
  PixelFormat format;
  /// The displayed width of a pixel over its height.
  double pixel_aspect = 1;

  /// The displayed width of the frame over its height.
  double aspect() const { return pixel_aspect * size.width / size.height; }
  bool operator==(const Canvas&) const = default;
};

struct Overlay;

/// FrameInputs as planes. Each is null or has the canvas's size.
struct InputPictures {
  const Picture* image = nullptr;  ///< In the canvas's format; without it the scene is drawn.
  const Picture* mask = nullptr;   ///< These three are grey, of any depth.
  const Picture* holdout = nullptr;
  const Picture* depth = nullptr;
  const Overlay* overlay = nullptr;     ///< For a scene; an image already has it.
  const Picture* scene_haze = nullptr;  ///< A scene's own matte for `--mask distance`.
};

/// The maps of FrameOutputs. Each may be empty.
struct MapViews {
  ImageView flow;
  ImageView st_map;
  ImageView mask;
  ImageView blur;
  ImageView depth;

  /// Whether no map of the flow is wanted.
  bool empty() const { return flow.empty() && st_map.empty() && mask.empty() && blur.empty(); }
};

/// In the canvas's size and format.
struct OutputPictures {
  const Picture& frame;
  const Picture* clean = nullptr;  ///< The same, before the haze.
  const Picture* tilt = nullptr;   ///< That, warped by the flow and no more.
};

}  // namespace hazegen
