// Random points of a sweep.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sweep/axis.h"

namespace hazegen {

struct Sampling {
  std::int64_t count = 0;
  std::uint32_t seed = 0;
};

/// A position along each axis.
using SweepPoint = std::vector<std::uint64_t>;

/// Throws UsageError if the values of a job with this index do not go together.
using PointCheck = std::function<void(const SweepPoint&, std::int64_t index)>;

/// Distinct points that pass the check, the same on any machine. Each value follows from the seed,
/// its parameter's name and the job's index, so other axes and a larger count leave it alone,
/// unless its point is a repeat or is refused. Throws UsageError if too few points pass.
std::vector<SweepPoint> draw_samples(const std::vector<SweepAxis>& axes, const Sampling& sampling,
                                     const PointCheck& check);

/// How many different points there are. A double cannot overflow here.
double count_points(const std::vector<SweepAxis>& axes);

}  // namespace hazegen
