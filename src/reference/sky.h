// The pieces of a sky, which the scenes share.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

class Sky {
 public:
  explicit Sky(const Params& params) : params_(params) {}

  /// The clear sky at a height from 0 to 1.
  Rgb gradient(double height) const;
  /// How much cloud there is, from 0 to 1, for a value of cloud_noise.
  double cloud(double noise) const;
  Rgb with_cloud(Rgb sky, double amount) const;
  /// Adds the sun's light at this offset from it.
  Rgb with_sun(Rgb sky, Vec2 offset) const;

 private:
  const Params& params_;
};

/// A drifting fbm less its mean. `point` is in cells at time 0.
double cloud_noise(const Moment& moment, Vec2 point, int octaves = 4);

/// A zero-mean `pattern(distance drifted)`. In a loop it fades into itself one loop earlier, and
/// the `correlation` of those two keeps its variance constant.
template <class Pattern>
double looped_drift(const Moment& moment, const Motion& drift, double correlation,
                    const Pattern& pattern) {
  if (!moment.loops) return pattern(drift.now);
  const double t = moment.loop_progress;
  return mix(pattern(drift.now), pattern(drift.now - drift.per_loop), t) /
         std::sqrt((1 - t) * (1 - t) + t * t + 2 * t * (1 - t) * correlation);
}

}  // namespace hazegen::reference
