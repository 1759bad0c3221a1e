// Between Rows and the samples of a picture, whose own rows need no padding.
#pragma once

#include <cmath>

#include "kernels/simd/row.h"
#include "kernels/simd/target.h"
#include "picture/picture.h"

namespace hazegen {

/// A value that is not finite would spread NaN over all that the filter covers. An infinity is
/// nearly always a half float that overflowed.
inline float to_finite(float value) {
  constexpr float kLargestHalf = 65504;
  return std::isfinite(value) ? value : std::isnan(value) ? 0 : std::copysign(kLargestHalf, value);
}

/// Reads the levels of one row of a plane into a Row.
extern const Kernel<void(const Picture& picture, int plane, int y, float* levels)> load_row;

/// Writes levels to one row of a plane. Integers are rounded and clamped; floats are as given.
extern const Kernel<void(const float* levels, const Picture& picture, int plane, int y)> store_row;

/// Reads a row of a grey matte into a Row, from 0 to 1. Floats are clamped, and NaN is 0.
extern const Kernel<void(const Picture& matte, int y, float* values)> load_matte_row;

}  // namespace hazegen
