#include "core/rate_integral.h"

#include <algorithm>
#include <array>

#include "core/heading.h"

namespace hazegen {

RateIntegral::RateIntegral(const Look& look, const ParamSpec& rate, Part part)
    : name_(rate.name), is_period_(rate.animation == Animation::kPeriod), part_(part) {
  const auto factor = [&](const ParamSpec& param) {
    const Track* const track = look.track(param);
    for (size_t i = 0; track && i < track->keyframes.size(); ++i) {
      times_.push_back(track->keyframes[i].time);
    }
    return Factor{track, param.number(look.params())};
  };
  static const ParamSpec& speed = find_param("speed");
  value_ = factor(rate);
  if (&rate != &speed) speed_ = factor(speed);
  if (!rate.rate_scale.empty()) scale_ = factor(find_param(rate.rate_scale));
  if (part != Part::kWhole) direction_ = factor(find_param("direction"));

  std::ranges::sort(times_);
  for (size_t i = 1; i < times_.size(); ++i) {
    totals_.push_back(totals_.back() + integrate(times_[i - 1], times_[i]));
  }
}

double RateIntegral::at(double time) const {
  const auto index = std::upper_bound(times_.begin() + 1, times_.end(), time) - times_.begin() - 1;
  return totals_[index] + integrate(times_[index], time);
}

double RateIntegral::rate_at(double time) const {
  if (is_period_) return speed_.at(time) / value_.at(time);
  const double rate = speed_.at(time) * value_.at(time) * scale_.at(time);
  if (part_ == Part::kWhole) return rate;
  const Heading heading(direction_.at(time));
  return rate * (part_ == Part::kRight ? heading.x : heading.y);
}

// Over changes no larger than these, a reciprocal or a cosine is a polynomial to within 1e-9.
bool RateIntegral::bends_between(double from, double to) const {
  constexpr double kMostRatio = 1.25;
  constexpr double kMostDegrees = 20;
  if (!is_period_) return std::abs(direction_.at(to) - direction_.at(from)) > kMostDegrees;
  const double ratio = value_.at(to) / value_.at(from);
  return std::max(ratio, 1 / ratio) > kMostRatio;
}

// Five-point Gauss-Legendre, which is exact for a product of three smoothly eased tracks.
// NOLINTNEXTLINE(misc-no-recursion): the parameters' ranges end the halving within 20 levels.
double RateIntegral::integrate(double from, double to) const {
  if (from == to) return 0;
  const double middle = (from + to) / 2;
  if (from < middle && middle < to && bends_between(from, to)) {
    return integrate(from, middle) + integrate(middle, to);
  }

  constexpr std::array<std::array<double, 2>, 2> kNodesAndWeights{
      {{0.5384693101056831, 0.4786286704993665}, {0.9061798459386640, 0.2369268850561891}}};
  const double half = (to - from) / 2;
  const double central = rate_at(middle);
  double excess = 0;  // Summed apart, so that a constant rate gives exactly rate times time.
  for (const auto& [node, weight] : kNodesAndWeights) {
    excess +=
        weight * (rate_at(middle - half * node) + rate_at(middle + half * node) - 2 * central);
  }
  return half * (2 * central + excess);
}

}  // namespace hazegen
