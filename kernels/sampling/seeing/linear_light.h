// Between the rows of a picture in any format and rows of linear light.
#pragma once

#include <vector>

#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Rows of red, green and blue, or of grey, times the alpha. Then any alpha, from 0 to 1.
class LightRow {
 public:
  /// Subsampled chroma is repeated on the way in and averaged on the way out, which loses nothing.
  LightRow(const FramePlan& plan, const Picture& picture);

  float* operator[](int plane) const { return light_[plane]; }

  void read(int y) const;
  /// Changes the pixels where `changed` is above 0, and spoils the rows. Rows that share their
  /// chroma must come one after the other.
  void write(int y, Gain changed) const;

  struct Buffers {
    Target target;
    Transfer transfer;
    Picture picture;
    std::vector<Row> levels;  ///< Each plane's, at every pixel.
    std::vector<Row> upper;   ///< Those of the row above, until its chroma can be written.
    Row subsampled;
  };

 private:
  Buffers buffers_;
  std::vector<Row> light_;
};

}  // namespace hazegen
