#pragma once

#include "art/desert/thing.h"

namespace hazegen {

/// The mountains, mesas and dunes all round the horizon, nearest first. The road has no end, so
/// they keep their distance from the camera.
std::vector<Specimen> skyline(const DesertLayout& layout);

}  // namespace hazegen
