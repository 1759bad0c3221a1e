// The atmosphere's blur. Each pixel scatters its light by its own point-spread function (PSF): a
// core that varies over the frame, and wings that are the same everywhere.
#pragma once

#include "kernels/flow/mask.h"

namespace hazegen {

/// Blurs linear light that has had its tilt, adds the sensor's noise, and writes it to `frame`.
/// Where the mask is 0, that gets `clean`. The core's sigma is added to that in `blur_map`, which
/// may be empty.
void blur_by_seeing(const FramePlan& plan, const MaskMattes& mattes, const Picture& tilted,
                    const Picture& clean, const Picture& frame, const ImageView& blur_map);

}  // namespace hazegen
