#include "core/timeline.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "hazegen/error.h"

namespace hazegen {
namespace {

void check_loop_closes(const Track& track, double period) {
  const double first = track.at(0);
  const double last = track.at(period);
  if (std::abs(last - first) <= 1e-9 * (track.param->max - track.param->min)) return;
  throw UsageError("--loop needs --" + std::string(track.param->name) +
                   " to end as it starts, but it is " + format_number(first) + " at 0 s and " +
                   format_number(last) + " at " + format_number(period) + " s");
}

}  // namespace

double Motion::closed_cycles() const {
  if (per_loop == 0) return now;
  const double whole = std::copysign(std::max(1.0, std::round(std::abs(per_loop))), per_loop);
  return now + (whole - per_loop) * progress;
}

Motion Moment::motion(double Params::*rate) const {
  return std::ranges::find(motions, rate, &decltype(motions)::value_type::first)->second;
}

Timeline::Timeline(Look look, double loop_period)
    : look_(std::move(look)), loop_period_(loop_period) {
  for (const Track& track : look_.tracks()) {
    // A change of rate leaves no jump, since the position is its integral.
    const bool is_value = track.param->animation == Animation::kValue;
    if (loop_period_ > 0 && is_value) check_loop_closes(track, loop_period_);
  }
  for (const ParamSpec& param : param_table()) {
    if (param.animation == Animation::kRate || param.animation == Animation::kPeriod) {
      integrals_.push_back(tabulate(param));
    }
  }
}

Moment Timeline::at(double time) const {
  Moment moment{.params = look_.params(), .loops = loop_period_ > 0};
  if (moment.loops) {
    // A time that rounding leaves just short of a whole loop starts the next.
    time = std::max(0.0, time - loop_period_ * std::floor(time / loop_period_ + 1e-9));
    moment.loop_progress = time / loop_period_;
  }
  for (const Track& track : look_.tracks()) moment.params.*track.param->number() = track.at(time);
  for (const Integral& integral : integrals_) {
    const Motion motion{total_at(integral, time), total_at(integral, loop_period_),
                        moment.loop_progress};
    moment.motions.emplace_back(integral.rate->number(), motion);
  }
  return moment;
}

double Timeline::value_at(double Params::*field, double time) const {
  const Track* const track = look_.track(field);
  return track ? track->at(time) : look_.params().*field;
}

double Timeline::rate_at(const ParamSpec& rate, double time) const {
  const double speed = value_at(&Params::speed, time);
  if (rate.number() == &Params::speed) return speed;
  const double value = value_at(rate.number(), time);
  if (rate.animation == Animation::kPeriod) return speed / value;
  return speed * value * (rate.rate_scale ? value_at(rate.rate_scale, time) : 1);
}

// Five-point Gauss-Legendre: exact for a product of three smoothly eased tracks.
double Timeline::integrate(const ParamSpec& rate, double from, double to) const {
  constexpr std::array<std::array<double, 2>, 2> kNodesAndWeights{
      {{0.5384693101056831, 0.4786286704993665}, {0.9061798459386640, 0.2369268850561891}}};
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2;
  const double central = rate_at(rate, middle);
  double excess = 0;  // Summed apart, so that a constant rate gives exactly rate times time.
  for (const auto& [node, weight] : kNodesAndWeights) {
    excess += weight * (rate_at(rate, middle - half * node) + rate_at(rate, middle + half * node) -
                        2 * central);
  }
  return half * (2 * central + excess);
}

Timeline::Integral Timeline::tabulate(const ParamSpec& rate) const {
  Integral integral{.rate = &rate, .times = {0}, .totals = {0}};
  for (const auto factor : {&Params::speed, rate.number(), rate.rate_scale}) {
    const Track* const track = look_.track(factor);
    if (!track) continue;
    for (const Keyframe& keyframe : track->keyframes) integral.times.push_back(keyframe.time);
  }
  std::ranges::sort(integral.times);
  for (size_t i = 1; i < integral.times.size(); ++i) {
    integral.totals.push_back(integral.totals.back() +
                              integrate(rate, integral.times[i - 1], integral.times[i]));
  }
  return integral;
}

double Timeline::total_at(const Integral& integral, double time) const {
  const auto later = std::upper_bound(integral.times.begin() + 1, integral.times.end(), time);
  const auto index = later - integral.times.begin() - 1;
  return integral.totals[index] + integrate(*integral.rate, integral.times[index], time);
}

}  // namespace hazegen
