#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// The core of the point-spread function at a pixel, fading at its rim and adding up to 1, without
/// the tilt. `gain` multiplies the phase.
Grid<double> psf_core(const Frame& frame, const LightPath& path, int column, int row, double gain);

}  // namespace hazegen::reference
