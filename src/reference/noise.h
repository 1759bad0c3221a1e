#pragma once

#include <cstdint>

#include "air/tiling.h"
#include "reference/maths.h"

namespace hazegen::reference {

/// Where a seed moves a lattice's origin to.
Vec2 seed_offset(std::uint32_t seed);

/// From 0 up to 1, at a point with whole coordinates.
double hash(Vec2 point, std::uint32_t seed);

/// The point of the first tile that a point with whole coordinates repeats.
Vec2 in_first_tile(Vec2 point, const LatticePeriod& period);

/// Value noise, from 0 to 1.
double value_noise(Vec2 point, std::uint32_t seed, const LatticePeriod& period = {});

/// Octave `index` of an fbm, less its mean.
double centred_octave(Vec2 point, int index, std::uint32_t seed);

/// The same in a tile. The first octave has `scale` cells, and has `moved` by so many.
double tiled_octave(const Params& params, Vec2 uv, Vec2 scale, Vec2 moved, int index,
                    std::uint32_t seed);

/// The mean of an fbm of four octaves.
inline constexpr double kFbmMean = 15.0 / 32;

/// A zero-mean `pattern(position, seed)`, where position(motion) says how far something has moved.
/// In a loop it is the sum of two unrelated ones, each of which starts over while it has no weight.
template <class Pattern>
auto looped(const Moment& moment, const Pattern& pattern) {
  const std::uint32_t seed = moment.params.world.seed;
  const auto laps_behind = [](int laps) {
    return [laps](const Motion& motion) { return motion.now - laps * motion.per_loop; };
  };
  if (!moment.loops) return pattern(laps_behind(0), seed);
  const double t = moment.loop_progress;
  return pattern(laps_behind(t < 0.5 ? 0 : 1), seed) * std::abs(std::cos(kPi * t)) +
         pattern(laps_behind(0), seed ^ 0x5bd1e995U) * std::sin(kPi * t);
}

}  // namespace hazegen::reference
