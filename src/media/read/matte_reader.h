#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/read/video_reader.h"

namespace hazegen {

/// The values of a depth map, in its own unit, that become 0 and 1. The map decides those left out.
struct DepthRange {
  std::optional<double> near;
  std::optional<double> far;
};

/// Opens a mask image, holdout or depth map: a picture, sequence or video, read in kMatteFormat at
/// `size`. Its value is the alpha if the first or the current frame has any transparency, and else
/// the luma. Null for an empty path.
///
/// `depth` is given for a depth map. Throws UsageError if it leaves no range.
std::unique_ptr<VideoReader> open_matte(const std::string& path, Size size, const Framing& framing,
                                        const ReaderOptions& options,
                                        const std::optional<DepthRange>& depth = {});

}  // namespace hazegen
