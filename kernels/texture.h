// Planes laid out for sampling: with a border, so that most samples need no edge logic.
#pragma once

#include "core/params.h"
#include "core/picture.h"

namespace hazegen {

/// A view of texels that are bytes, or signed 16-bit words.
struct Texture {
  /// A sampler's loads reach a whole vector to the right of a texel.
  static constexpr int kLeft = 64;
  static constexpr int kRight = 128;
  static constexpr int kAbove = 16;
  static constexpr int kBelow = 16;

  Plane plane;  ///< Without the border.
  bool words = false;
  Edge edge = Edge::kClamp;
  /// A texel stands for texel·gain + bias.
  float gain = 1;
  float bias = 0;
};

/// Textures of one size and type, whose memory is reused.
class TexturePool {
 public:
  TexturePool(Size size, bool words, Edge edge);

  /// A texture with unspecified texels, and what keeps them alive.
  struct Lease {
    Texture texture;
    Picture memory;
  };
  Lease acquire() const;

 private:
  Size size_;
  bool words_;
  Edge edge_;
  PicturePool pool_;
};

/// Fills the border beside row `y` from that row, as the edge mode says.
void extend_sideways(const Texture& texture, int y);
/// Fills the rows above and below, once all the others are complete.
void extend_vertically(const Texture& texture);

}  // namespace hazegen
