// The random numbers at the corners of value noise's cells.
#pragma once

#include <cstdint>

#include "air/tiling.h"
#include "kernels/simd/target.h"

namespace hazegen {

struct LatticePoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// Rounds down, where `/` rounds towards zero.
inline std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// The point of the first tile that this one repeats.
inline LatticePoint wrap(LatticePoint point, const LatticePeriod& period) {
  if (!period.repeats()) return point;
  const std::int64_t laps = floor_divide(point.y, period.rows);
  const std::int64_t x = point.x - laps * period.skew;
  return {x - floor_divide(x, period.columns) * period.columns, point.y - laps * period.rows};
}

/// Where a seed moves a lattice's origin to. Seed 0 leaves it.
inline LatticePoint seed_origin(std::uint32_t seed) {
  return {(seed * 2654435761U) >> 20, (seed * 2246822519U) >> 20};
}

/// Writes the hash, from 0 up to 1, of `count` points from `first` rightwards, into a Row. It is
/// fract(sin(127.1x + 311.7y)·43758.5453) to the bit in float, and repeats every 2²¹ points.
extern const Kernel<void(LatticePoint first, int count, float* values)> hash_lattice;

}  // namespace hazegen
