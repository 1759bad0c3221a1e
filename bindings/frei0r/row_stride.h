#pragma once

#include <cstddef>

#include "hazegen/units.h"

namespace hazegen::frei0r {

/// The bytes from one row of a host's frames to the next. `caller` is an address in the code that
/// called f0r_update, and `out` is the frame that it gave to be filled.
std::ptrdiff_t row_stride(Size size, const void* caller, void* out);

}  // namespace hazegen::frei0r
