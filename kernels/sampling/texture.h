// Planes laid out for sampling: with a border, so that most samples need no edge logic.
#pragma once

#include <functional>

#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// Words are signed, for the sampler's multiplies.
enum class TexelType { kByte, kWord, kFloat };

struct Texture {
  /// A sampler's loads reach a whole vector to the right of a texel.
  static constexpr int kLeft = 64;
  static constexpr int kRight = 128;
  static constexpr int kAbove = 16;
  static constexpr int kBelow = 16;

  /// A word holds its value less this.
  static constexpr int kWordBias = 0x8000;

  Plane plane;  ///< Without the border.
  TexelType type = TexelType::kByte;
  Edge edge = Edge::kClamp;
  /// A texel stands for texel·gain + bias.
  float gain = 1;
  float bias = 0;
  std::shared_ptr<void> storage;

  /// Its texels, which are unspecified, are to hold values times `scale`.
  static Texture acquire(const PicturePool& pool, Size size, TexelType type, Edge edge,
                         float scale = 1);

  /// The same, filled in parallel. `fill` writes a band's rows, and extends each sideways.
  static Texture make(const FramePlan& plan, Size size, TexelType type, Edge edge, float scale,
                      const std::function<void(const Texture&, Band)>& fill);

  int left_border_bytes() const;
};

/// Fills the border beside row `y` from that row, as the edge mode says.
extern const Kernel<void(const Texture& texture, int y)> extend_sideways;
/// Fills the rows above and below, once all the others are complete.
extern const Kernel<void(const Texture& texture)> extend_vertically;

}  // namespace hazegen
