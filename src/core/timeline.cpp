#include "core/timeline.h"

#include <algorithm>
#include <cmath>

#include "hazegen/text.h"

namespace hazegen {
namespace {

void check_loop_closes(const Track& track, double start, double end) {
  const double first = track.at(start);
  const double last = track.at(end);
  if (std::abs(last - first) <= 1e-9 * (track.param->max - track.param->min)) return;
  throw UsageError("--loop needs --" + std::string(track.param->name) +
                   " to end as it starts, but it is " + format_number(first) + " at " +
                   format_number(start) + " s and " + format_number(last) + " at " +
                   format_number(end) + " s");
}

/// From 0 up to `period`. A time that rounding leaves just short of a whole loop starts the next.
double wrapped(double time, double period) {
  return std::max(0.0, time - period * std::floor(time / period + 1e-9));
}

}  // namespace

double Motion::closed_cycles() const {
  if (per_loop == 0) return now;
  const double whole = std::copysign(std::max(1.0, std::round(std::abs(per_loop))), per_loop);
  return now + (whole - per_loop) * progress;
}

Motion Moment::motion(std::string_view rate) const {
  const auto found = std::ranges::find(motions, rate, &decltype(motions)::value_type::first);
  if (found == motions.end()) throw UsageError("the moment has no motion for " + quote(rate));
  return found->second;
}

Timeline::Timeline(Look look) : look_(std::move(look)) {
  for (const ParamSpec& param : param_table()) {
    if (param.animation == Animation::kRate || param.animation == Animation::kPeriod) {
      integrals_.emplace_back(look_, param);
    }
  }
}

// Keyframes that fit in the first lap repeat from there. Others are read over the clip's own lap.
double Timeline::start_of_keyed_lap(double period) const {
  const double length = std::max(period, look_.params().clip.duration.value_or(0));
  const bool fit = std::ranges::all_of(
      look_.tracks(), [=](const Track& track) { return track.keyframes.back().time <= length; });
  return fit ? 0 : look_.params().clip.start;
}

Moment Timeline::at(double time, double loop_period) const {
  Moment moment{.params = look_.params(), .loops = loop_period > 0};
  // Where the time falls among the keyframes, and where time 0 does.
  double keyed_time = time;
  double keyed_zero = 0;
  const double lap = moment.loops ? start_of_keyed_lap(loop_period) : 0;
  if (moment.loops) {
    time = wrapped(time, loop_period);
    moment.loop_progress = time / loop_period;
    keyed_zero = lap + wrapped(-lap, loop_period);
    keyed_time = keyed_zero + time;
  }
  const bool has_lapped = moment.loops && keyed_time >= lap + loop_period;
  if (has_lapped) keyed_time -= loop_period;

  for (const Track& track : look_.tracks()) {
    // A change of rate leaves no jump, since the position is its integral.
    if (moment.loops && track.param->animation == Animation::kValue) {
      check_loop_closes(track, lap, lap + loop_period);
    }
    track.param->number(moment.params) = track.at(keyed_time);
  }
  for (const RateIntegral& integral : integrals_) {
    const double per_loop = integral.at(lap + loop_period) - integral.at(lap);
    const double now =
        integral.at(keyed_time) - integral.at(keyed_zero) + (has_lapped ? per_loop : 0);
    moment.motions.emplace_back(integral.name(), Motion{now, per_loop, moment.loop_progress});
  }
  return moment;
}

}  // namespace hazegen
