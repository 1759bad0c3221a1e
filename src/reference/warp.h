#pragma once

#include "reference/flow.h"

namespace hazegen::reference {

/// A sample of one of the planes of `clean` with the haze on it.
double warped_level(const Frame& frame, const Picture& clean, const Grid<Flow>& flows, int plane,
                    int x, int y);

}  // namespace hazegen::reference
