// A title or a logo, scaled and placed on the frame's pixels.
#pragma once

#include <functional>

#include "hazegen/moment.h"
#include "picture/frame.h"

namespace hazegen {

/// Edges, in pixels from the top left corner of a picture.
struct Rectangle {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  bool operator==(const Rectangle&) const = default;
};

/// The part of a picture that is not clear.
Rectangle visible_part(const ConstImageView& picture);

/// Where an overlay's picture goes in a frame.
struct OverlayPlacement {
  /// In the desert it stands in the world, and moves with it.
  OverlayPlacement(const Moment& moment, const Canvas& canvas, Size picture,
                   const Rectangle& visible, bool is_in_desert);

  Size frame;
  Rectangle whole;
  int halo = 0;         ///< The radius of Overlay::halo in pixels, or 0 for none.
  double distance = 0;  ///< In metres, in the desert.

  bool operator==(const OverlayPlacement&) const = default;
};

struct Overlay {
  /// Cuts `rows` rows into bands, and calls a function for each, on any threads.
  using ForRows = std::function<void(int rows, const std::function<void(int first, int last)>&)>;

  /// `picture` is RGB or grey, with or without alpha.
  Overlay(const ConstImageView& picture, const Rectangle& visible,
          const OverlayPlacement& placement, const ForRows& for_rows);

  bool has_row(int y) const { return y >= top && y < top + pixels.size.height; }
  bool has(int x, int y) const { return has_row(y) && x >= left && x < left + pixels.size.width; }
  float at(int plane, int x, int y) const { return has(x, y) ? row(plane, y)[x - left] : 0; }
  float halo_at(int x, int y) const { return has(x, y) ? halo_row(y)[x - left] : 0; }
  /// These two start at the column `left`, and are 0 in their padding.
  const float* row(int plane, int y) const { return pixels.planes[plane].row<float>(y - top); }
  const float* halo_row(int y) const { return halo.planes[0].row<float>(y - top); }

  double distance;  ///< In metres, in the desert.
  /// Where `pixels` starts in the frame. Both are even.
  int left = 0;
  int top = 0;
  /// Premultiplied float RGBA. It has no size if nothing of the overlay is in the frame.
  Picture pixels;
  /// The alpha, spread a little: where the overlay's distance decides the haze.
  Picture halo;
};

}  // namespace hazegen
