#pragma once

#include <optional>
#include <string>

#include "media/read/video_reader.h"

namespace hazegen {

/// How a matte is fitted to the canvas: it covers the whole input, and is cropped as that is.
struct MatteFraming {
  Size size;
  Crop crop;
};

/// The values of a depth map, in its own unit, that become 0 and 1. The map decides those left out.
struct DepthRange {
  std::optional<double> near;
  std::optional<double> far;
};

/// A mask image, holdout or depth map: a picture, sequence or video, read in kMatteFormat. Its
/// value is the alpha if the first or the current frame has any transparency, and else the luma.
class MatteReader {
 public:
  /// `depth` is given for a depth map. Throws UsageError if it leaves no range.
  MatteReader(const std::string& path, const MatteFraming& framing, const ReaderOptions& options,
              const std::optional<DepthRange>& depth = {});

  /// The frame that shows at `time`, or the last. Going back in time reads the file again.
  LazyPicture at(double time) { return reader_.at(time).picture; }

 private:
  VideoReader reader_;
};

}  // namespace hazegen
