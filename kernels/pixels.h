// Between rows of floats and the samples of a picture.
#pragma once

#include "core/picture.h"
#include "kernels/row.h"
#include "kernels/target.h"

namespace hazegen {

/// Reads a row of integer samples into a Row.
extern const Kernel<void(const Plane& plane, int y, int depth, float* values)> load_row;

/// Rounds and clamps levels into a padded row of integer samples.
extern const Kernel<void(const float* levels, const Plane& plane, int y, int depth)> store_row;

/// How display values become a format's levels.
struct Levels {
  explicit Levels(const PixelFormat& format);

  float black;
  float luma_range;
  float neutral;
  float cb_range;  ///< Levels of Cb per unit of blue less luma.
  float cr_range;
};

/// Writes display RGB into a picture of any integer format, as an opaque one.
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
