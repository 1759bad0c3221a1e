// The shapes of the clouds.
#pragma once

#include "reference/desert/noise.h"
#include "reference/desert/stage.h"

namespace hazegen::reference::desert_art {

/// Cells of the clouds' cover to a height of the frame, across and up.
constexpr double kCloudCellsAcross = 1.7;
constexpr double kCloudCellsUp = 6;
constexpr int kCloudOctaves = 2;

/// The strands of cirrus, which drift with the cover. `p` is in heights of the frame from the
/// middle of the horizon.
inline double cirrus(const Stage& stage, Vec2 p, double pixel) {
  // They crowd together towards the horizon.
  const double ahead = 1.0 / (std::max(p.y, 0.0) + 0.38);
  const Vec2 q{p.x * (0.6 + 0.6 * ahead), ahead * 2.6 + p.x * 0.55};
  const double sweep = perlin(q * 0.8, stage.salt(1));
  const double curl = fbm({q.x * 3.5, q.y * 3.0}, 30 * pixel, 3, 0.5, stage.salt(2));
  const Vec2 strand{q.x * 1.1 + 0.25 * curl, (q.y + 0.42 * sweep + 0.045 * curl) * 3.2};
  return 0.2 * fbm(strand, 14 * pixel, 5, 0.62, stage.salt(3)) + 0.04 * curl;
}

}  // namespace hazegen::reference::desert_art
