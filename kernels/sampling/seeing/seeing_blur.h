// The atmosphere's blur. Each pixel scatters its light by its own point-spread function (PSF): a
// core that varies over the frame, and wings that are the same everywhere.
#pragma once

#include "kernels/flow/mask.h"

namespace hazegen {

/// Blurs a frame that has had its tilt, and adds the sensor's noise. The core's sigma is added to
/// that in `blur_map`, which may be empty.
void blur_by_seeing(const FramePlan& plan, const LightPath& path, const MaskMattes& mattes,
                    const Picture& frame, const ImageView& blur_map);

}  // namespace hazegen
