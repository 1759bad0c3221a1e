#pragma once

#include <string_view>
#include <vector>

#include "core/look.h"

namespace hazegen {

/// How far a rate carries something by a given time, through its keyframes and those of `speed`.
class RateIntegral {
 public:
  /// All of the distance, or the part of it to the right or up as it follows `direction`.
  enum class Part { kWhole, kRight, kUp };

  /// `rate` is a rate or a period. `look` outlives this.
  RateIntegral(const Look& look, const ParamSpec& rate, Part part = Part::kWhole);

  std::string_view name() const { return name_; }
  /// The integral from time 0.
  double at(double time) const;
  double rate_at(double time) const;

 private:
  struct Factor {
    const Track* track = nullptr;
    double constant = 1;

    double at(double time) const { return track ? track->at(time) : constant; }
  };

  bool bends_between(double from, double to) const;
  double integrate(double from, double to) const;

  std::string_view name_;
  bool is_period_;
  Part part_;
  Factor value_;
  Factor speed_;
  Factor scale_;
  Factor direction_;
  /// The integral up to each time at which a factor has a keyframe.
  std::vector<double> times_{0};
  std::vector<double> totals_{0};
};

}  // namespace hazegen
