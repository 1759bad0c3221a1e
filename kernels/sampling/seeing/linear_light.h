// Between a picture in any format and linear light: float red, green and blue, or grey, times any
// alpha. Subsampled chroma is repeated on the way in and averaged on the way out, which loses
// nothing.
#pragma once

#include <vector>

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

Picture to_linear_light(const FramePlan& plan, const Picture& picture);

/// Reads and writes the rows of a picture as light, a Row for each plane.
struct LightCodec {
  LightCodec(const FramePlan& plan, Picture of);

  Target target;
  Transfer transfer;
  Picture picture;
  std::vector<Row> light;
  std::vector<Row> levels;  ///< Each plane's, at every pixel.
  std::vector<Row> upper;   ///< Those of the row above, until its chroma can be written.
  Row subsampled;
};

/// Writes the codec's light to row `y` of `frame` where `changed` is above 0, and the codec's
/// picture elsewhere. It overwrites `codec.light`. Rows that share their chroma must come in turn.
extern const Kernel<void(const LightCodec& codec, int y, Gain changed, const Picture& frame)>
    write_light;

}  // namespace hazegen
