// Spreads each pixel's light by its own point-spread function (PSF).
#pragma once

#include <vector>

#include "reference/maths.h"

namespace hazegen::reference {

struct Scattered {
  std::vector<Grid<double>> cores;  ///< What each plane's pixels receive, in two parts.
  std::vector<Grid<double>> wings;
  Grid<double> sigmas;  ///< Of the PSF's core.
};

/// `gains` multiplies the phase at each node.
Scattered scatter(const Frame& frame, const std::vector<Grid<double>>& planes,
                  const Grid<double>& gains, const ForEachRow& for_each_row);

}  // namespace hazegen::reference
