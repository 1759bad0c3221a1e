// The wings of the point-spread function: a few wide Gaussians, which a pyramid gives at half size.
#pragma once

#include <vector>

#include "kernels/sampling/pyramid.h"

namespace hazegen {

struct WingGaussian {
  int level;     ///< Of the pyramid.
  double sigma;  ///< In the frame's pixels.
  double energy;
};

/// Those that a pyramid of this many levels has.
std::vector<WingGaussian> wing_gaussians(const LightPath& path, size_t levels);

/// Blurs a plane at half size by the Gaussians. The result has its border.
Texture spread_wings(const FramePlan& plan, const Pyramid& halved,
                     const std::vector<WingGaussian>& gaussians);

/// Writes row `y` of that result at full size, times a gain for each pixel.
extern const Kernel<void(const Texture& wings, int y, int width, const float* gains,
                         float* wings_row)>
    enlarge_wings;

}  // namespace hazegen
