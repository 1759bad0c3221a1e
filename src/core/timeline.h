// From a time to the values of that instant: keyframes evaluated, rates integrated, loops closed.
#pragma once

#include <memory>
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
  bool has_keyframes() const;

 private:
  class Clock;

  Clock clock_for(double loop_period) const;
  void check_loop_closes(const Clock& clock) const;
  void apply_keyframes(double time, Params& params) const;
  std::shared_ptr<const PlumeState> plume_at(double time, double loop_period) const;

  Look look_;
  std::vector<RateIntegral> integrals_;
  /// To the right and up, for each rate, if the direction has keyframes.
  std::vector<std::pair<RateIntegral, RateIntegral>> turning_integrals_;
  /// One for each entry of --plume.
  std::vector<std::unique_ptr<const Timeline>> plumes_;
};

}  // namespace hazegen
