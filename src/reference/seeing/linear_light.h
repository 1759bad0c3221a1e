// Between a picture's levels and linear light, in which diffuse white is 1.
#pragma once

#include <array>

#include "reference/maths.h"

namespace hazegen::reference {

/// Red, green and blue, or grey, times the alpha; then any alpha.
using Light = std::array<double, 4>;

Light light_at(const Picture& picture, Transfer transfer, int x, int y);

/// Writes the pixels whose `changed` is above 0.
void write_light(const Grid<Light>& light, const Grid<double>& changed, Transfer transfer,
                 const Picture& picture);

}  // namespace hazegen::reference
