// From a time to the values of that instant: keyframes evaluated, rates integrated, loops closed.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "core/look.h"

namespace hazegen {

/// How far something has moved. Without a loop only `now` is not zero.
struct Motion {
  double now = 0;
  double per_loop = 0;  ///< How far it moves in one whole loop.
  double progress = 0;  ///< The part of the loop that has passed, from 0 up to 1.

  Motion operator*(double factor) const { return {now * factor, per_loop * factor, progress}; }

  /// The whole number of units that it moves in a loop.
  double whole_per_loop() const { return std::round(per_loop); }
  /// The position once the speed is nudged to move that whole number.
  double closed() const { return now + (whole_per_loop() - per_loop) * progress; }
  /// The same for a count of cycles, which never rounds a slow one down to a standstill.
  double closed_cycles() const;
};

/// One instant of a look.
struct Moment {
  Params params;
  bool loops = false;
  double loop_progress = 0;
  std::vector<std::pair<double Params::*, Motion>> motions;

  /// The integral of a parameter that the table marks as a rate or a period. That of `speed` is
  /// the clock: seconds at speed 1.
  Motion motion(double Params::*rate) const;
};

class Timeline {
 public:
  /// A `loop_period` of 0 is no loop. Throws UsageError where keyframes would leave a seam.
  Timeline(Look look, double loop_period);

  Moment at(double time) const;
  const Look& look() const { return look_; }

 private:
  /// A rate's integral up to each time at which one of its factors has a keyframe.
  struct Integral {
    const ParamSpec* rate;
    std::vector<double> times;
    std::vector<double> totals;
  };

  double value_at(double Params::*field, double time) const;
  double rate_at(const ParamSpec& rate, double time) const;
  double integrate(const ParamSpec& rate, double from, double to) const;
  Integral tabulate(const ParamSpec& rate) const;
  double total_at(const Integral& integral, double time) const;

  Look look_;
  double loop_period_;
  std::vector<Integral> integrals_;
};

}  // namespace hazegen
