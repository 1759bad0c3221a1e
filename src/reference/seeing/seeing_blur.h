#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// Blurs a picture by the atmosphere's point-spread function (PSF), and adds the sensor's noise.
/// The sigma of the PSF's core is added to that in `blur_map`, which may be empty.
void blur_by_seeing(const Frame& frame, const Picture& picture, const ImageView& blur_map,
                    const ForEachRow& for_each_row);

}  // namespace hazegen::reference
