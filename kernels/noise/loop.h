// How noise that never repeats is made to loop.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "hazegen/moment.h"

namespace hazegen {

/// One copy of a moving noise. A loop is a weighted sum of two, each of which jumps back to its
/// start while its weight is zero.
struct LoopCopy {
  double weight = 1;
  int laps_behind = 0;
  std::uint32_t seed = 0;

  double position(const Motion& motion) const { return motion.now - laps_behind * motion.per_loop; }
};

/// For haze: two unrelated noises at the true speed, half a loop apart. The squares of their
/// weights add up to 1, so the strength never dips.
inline std::vector<LoopCopy> independent_copies(const Moment& moment) {
  const std::uint32_t seed = moment.params.world.seed;
  if (!moment.loops) return {{.seed = seed}};
  const double angle = std::numbers::pi * moment.loop_progress;
  return {{std::abs(std::cos(angle)), moment.loop_progress < 0.5 ? 0 : 1, seed},
          {std::sin(angle), 0, seed ^ 0x5bd1e995U}};
}

/// For slow clouds, which must keep their shapes: a noise turns into itself one loop earlier. The
/// weights allow for the `correlation` of the two.
inline std::vector<LoopCopy> correlated_copies(const Moment& moment, double correlation) {
  const std::uint32_t seed = moment.params.world.seed;
  if (!moment.loops) return {{.seed = seed}};
  const double t = moment.loop_progress;
  const double norm = 1 / std::sqrt(1 - 2 * t * (1 - t) * (1 - correlation));
  return {{(1 - t) * norm, 0, seed}, {t * norm, 1, seed}};
}

}  // namespace hazegen
