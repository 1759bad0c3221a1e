// Where each pixel looks.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

struct Flow {
  Vec2 offset;  ///< In pixels, with y down.
  double mask = 0;
  double blur = 0;  ///< How much of the blur is mixed in.
  double crest = 0;
};

Flow flow_at(const Frame& frame, int x, int y);

/// The mask's shape, times the mask image, times the square root of the depth.
double mask_at(const Frame& frame, int x, int y);

/// The rows that the mirage adds to the `haze`'s.
double mirage_at(const Frame& frame, Vec2 uv, double haze, double mask);

}  // namespace hazegen::reference
