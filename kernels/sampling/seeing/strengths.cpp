#include "kernels/sampling/seeing/strengths.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace hazegen {
namespace {

/// The pixels that are interpolated from a node, along an axis of `count`. A node that lies past
/// the end gets the last pixel.
Band reach_of(int node, int count) {
  return {std::clamp((node - 1) * kNodeSpacing + 1, 0, count - 1),
          std::min((node + 1) * kNodeSpacing, count)};
}

}  // namespace

NodeValues find_strengths(const FramePlan& plan, const LightPath& path, const MaskMattes& mattes) {
  const Size size = plan.canvas.size;
  const int columns = nodes_across(size.width);
  NodeValues strengths(size.width, {0, nodes_across(size.height)}, kNodeStrengths);
  // The phase's variance grows with the length of the path, as the mask's square does.
  const MaskRows masks(plan, {mattes.image, mattes.depth, mattes.depth_inverted});
  std::vector<float> least(size.width);
  for (int row = 0; row < nodes_across(size.height); ++row) {
    float uniform = 1;
    bool varies = false;
    const Band rows = reach_of(row, size.height);
    for (int y = rows.first; y < rows.last; ++y) {
      const Gain mask = masks.at(y);
      if (!mask.varying) {
        uniform = std::min(uniform, mask.uniform);
        continue;
      }
      if (!std::exchange(varies, true)) std::ranges::fill(least, 1);
      for (int x = 0; x < size.width; ++x)
        least[x] = std::min(least[x], mask.uniform * mask.varying[x]);
    }
    for (int column = 0; column < columns; ++column) {
      const auto [first, last] = reach_of(column, size.width);
      const float gain =
          varies ? std::min(uniform, *std::min_element(least.begin() + first, least.begin() + last))
                 : uniform;
      strengths.row(row, kPhaseGain)[column] = gain;
      strengths.row(row, kWingGain)[column] = static_cast<float>(path.wing_gain(gain));
    }
  }
  return strengths;
}

}  // namespace hazegen
