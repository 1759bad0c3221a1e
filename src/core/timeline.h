// From a time to the values of that instant: keyframes evaluated, rates integrated, loops closed.
#pragma once

#include <vector>

#include "core/look.h"
#include "core/rate_integral.h"
#include "hazegen/moment.h"

namespace hazegen {

class Timeline {
 public:
  explicit Timeline(Look look);
  /// The integrals point into the look.
  Timeline(const Timeline&) = delete;

  /// A `loop_period` of 0 is no loop. Throws UsageError where keyframes would leave a seam.
  Moment at(double time, double loop_period = 0) const;
  const Look& look() const { return look_; }

 private:
  double start_of_keyed_lap(double period) const;

  Look look_;
  std::vector<RateIntegral> integrals_;
};

}  // namespace hazegen
