#pragma once

#include <functional>

#include "art/desert/thing.h"

namespace hazegen {

/// Visits each plant, stone, dune and post that may be in the camera's view. Where one stands
/// depends only on the seed, the land's parameters and the lap.
void scatter(const DesertLayout& layout, const std::function<void(const Specimen&)>& visit);

}  // namespace hazegen
