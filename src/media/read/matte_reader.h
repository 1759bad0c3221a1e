#pragma once

#include <string>

#include "media/read/video_reader.h"

namespace hazegen {

/// How a matte is fitted to the canvas: it covers the whole input, and is cropped as that is.
struct MatteFraming {
  Size size;
  Crop crop;
};

/// A mask image, holdout or depth map: a picture, sequence or video, read in kMatteFormat. Its
/// value is the alpha if the first or the current frame has any transparency, and else the luma.
class MatteReader {
 public:
  MatteReader(const std::string& path, const MatteFraming& framing, const ReaderOptions& options);

  /// The frame that shows at `time`, or the last. Going back in time reads the file again.
  LazyPicture at(double time) { return reader_.at(time).picture; }

 private:
  VideoReader reader_;
};

}  // namespace hazegen
