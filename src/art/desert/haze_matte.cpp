#include "art/desert/haze_matte.h"

#include <algorithm>

namespace hazegen {

double haze_at(double distance) {
  // In metres: a little beyond where the mirage starts.
  constexpr double kHalfHaze = 290;
  constexpr double kLeastMask = 0.1;
  const double share = 1 / (1 + std::pow(kHalfHaze / distance, 3));
  return std::pow(std::lerp(kLeastMask, 1, share), 2);
}

void keep_near_things_out_of_mirage(const Camera& camera, const Picture& matte) {
  // Slopes: it acts fully down to the first, which few mirages pass, and ends at the second.
  constexpr double kUsualDip = 0.008;
  constexpr double kSteepestDip = 0.012;
  const auto [width, height] = matte.size;
  if (camera.horizon_row < 0 || camera.horizon_row > height) return;
  const auto fold = static_cast<int>(std::lround(2 * camera.horizon_row));
  for (int y = fold / 2 + 1; y < std::min(height, fold + 1) && -camera.up(y) < kSteepestDip; ++y) {
    const auto weight = static_cast<float>(
        std::min((kSteepestDip + camera.up(y)) / (kSteepestDip - kUsualDip), 1.0));
    const auto* const above = matte.planes[0].row<std::uint16_t>(fold - y);
    auto* const below = matte.planes[0].row<std::uint16_t>(y);
    for (int x = 0; x < width; ++x) {
      below[x] -=
          static_cast<std::uint16_t>(weight * static_cast<float>(std::max(below[x] - above[x], 0)));
    }
  }
}

}  // namespace hazegen
