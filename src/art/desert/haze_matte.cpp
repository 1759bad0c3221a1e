#include "art/desert/haze_matte.h"

#include <cmath>

namespace hazegen {

double haze_at(double distance) {
  // In metres: a little beyond where the mirage starts.
  constexpr double kHalfHaze = 290;
  constexpr double kLeastMask = 0.1;
  const double share = 1 / (1 + std::pow(kHalfHaze / distance, 3));
  return std::pow(std::lerp(kLeastMask, 1, share), 2);
}

}  // namespace hazegen
