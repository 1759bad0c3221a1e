// From rows of display colours to the samples of a picture.
#pragma once

#include "kernels/simd/row.h"
#include "kernels/simd/target.h"
#include "picture/picture.h"

namespace hazegen {

/// How display values become a format's levels.
struct Levels {
  explicit Levels(const PixelFormat& format);

  float black;
  float luma_range;
  float neutral;
  float cb_range;  ///< Levels of Cb per unit of blue less luma.
  float cr_range;
};

/// Writes display RGB into a picture of any format, as an opaque one.
class RgbWriter {
 public:
  RgbWriter(Target target, const Picture& picture);

  /// Rows that share their chroma must come one after the other.
  void write(int y, const RgbRow& colours);

 private:
  Target target_;
  const Picture& picture_;
  Row blue_excess_;
  Row red_excess_;
};

}  // namespace hazegen
