#pragma once

#include "reference/flow.h"

namespace hazegen::reference {

/// Writes `clean` with the haze on it to `out`.
void warp(const Frame& frame, const Picture& clean, const Grid<Flow>& flows, const Picture& out,
          const ForEachRow& for_each_row);

}  // namespace hazegen::reference
