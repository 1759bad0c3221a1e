// One layer of air, the field or the plumes, as each pixel's bundle of rays meets it.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// In pixels, with y down.
struct Rays {
  Vec2 mean;
  double sigma = 0;
  double softness = 1;
  double crest = 0;
  double tint = 0;
  double sideways_sigma = 0;
};

Grid<Rays> trace_layer(const Frame& frame, Haze field, const Bundle& bundle,
                       const ForEachRow& for_each_row);

}  // namespace hazegen::reference
