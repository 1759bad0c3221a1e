#pragma once

#include "reference/flow.h"

namespace hazegen::reference {

/// Writes `clean` to `out` as it is seen through the atmosphere: tilted and blurred in linear
/// light, with the sensor's noise. The sigma of the blur's core is added to that in `blur_map`,
/// which may be empty.
void see_through_air(const Frame& frame, const Picture& clean, const Grid<Flow>& flows,
                     const Picture& out, const ImageView& blur_map, const ForEachRow& for_each_row);

}  // namespace hazegen::reference
