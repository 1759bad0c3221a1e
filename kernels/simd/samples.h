// Between Rows and the samples of a picture, whose own rows need no padding.
#pragma once

#include "kernels/simd/row.h"
#include "kernels/simd/target.h"
#include "picture/picture.h"

namespace hazegen {

/// Reads the levels of one row of a plane into a Row.
extern const Kernel<void(const Picture& picture, int plane, int y, float* levels)> load_row;

/// Writes levels to one row of a plane. Integers are rounded and clamped; floats are as given.
extern const Kernel<void(const float* levels, const Picture& picture, int plane, int y)> store_row;

/// Reads a row of a grey matte into a Row, from 0 to 1. Floats are clamped, and NaN is 0.
extern const Kernel<void(const Picture& matte, int y, float* values)> load_matte_row;

}  // namespace hazegen
