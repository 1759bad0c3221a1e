#pragma once

#include <string_view>
#include <vector>

#include "core/look.h"

namespace hazegen {

/// How far a rate carries something by a given time, through its keyframes and those of `speed`.
class RateIntegral {
 public:
  /// `rate` is a rate or a period. `look` outlives this.
  RateIntegral(const Look& look, const ParamSpec& rate);

  std::string_view name() const { return name_; }
  /// The integral from time 0.
  double at(double time) const;

 private:
  struct Factor {
    const Track* track = nullptr;
    double constant = 1;

    double at(double time) const { return track ? track->at(time) : constant; }
  };

  double rate_at(double time) const;
  double integrate(double from, double to) const;

  std::string_view name_;
  bool is_period_;
  Factor value_;
  Factor speed_;
  Factor scale_;
  /// The integral up to each time at which a factor has a keyframe.
  std::vector<double> times_{0};
  std::vector<double> totals_{0};
};

}  // namespace hazegen
