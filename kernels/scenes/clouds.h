#pragma once

#include <vector>

#include "kernels/noise/noise.h"

namespace hazegen {

/// The first octaves of an fbm that drifts at `cloud-speed` and closes any loop. `x` and `y` are
/// the coordinates of its first octave at time 0.
std::vector<NoiseLayer> cloud_layers(const Moment& moment, Axis x, Axis y,
                                     int octaves = kFbmOctaves);

}  // namespace hazegen
