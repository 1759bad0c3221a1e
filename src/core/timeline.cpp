#include "core/timeline.h"

#include <algorithm>
#include <cmath>

#include "core/plume_state.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

/// Places a time among the keyframes. A loop repeats the keyframes of one lap.
class Timeline::Clock {
 public:
  /// A `period` of 0 is no loop.
  Clock(double lap_start, double period)
      : start_(lap_start), period_(period), zero_(loops() ? lap_start + wrapped(-lap_start) : 0) {}

  bool loops() const { return period_ > 0; }
  double lap_start() const { return start_; }
  double lap_end() const { return start_ + period_; }
  double progress(double time) const { return loops() ? wrapped(time) / period_ : 0; }

  double keyframe_time(double time) const {
    if (!loops()) return time;
    return zero_ + wrapped(time) - (has_lapped(time) ? period_ : 0);
  }

  Motion motion(const RateIntegral& integral, double time) const {
    const double per_loop = integral.at(lap_end()) - integral.at(start_);
    const double lapped = loops() && has_lapped(time) ? per_loop : 0;
    return {integral.at(keyframe_time(time)) - integral.at(zero_) + lapped, per_loop,
            progress(time), integral.rate_at(keyframe_time(time))};
  }

 private:
  /// From 0 up to the period. A time that rounding leaves just short of a lap starts the next.
  double wrapped(double time) const {
    return std::max(0.0, time - period_ * std::floor(time / period_ + 1e-9));
  }
  bool has_lapped(double time) const { return zero_ + wrapped(time) >= lap_end(); }

  double start_;
  double period_;
  double zero_;  ///< Where time 0 falls.
};

// NOLINTNEXTLINE(misc-no-recursion): a plume's look has no plumes of its own.
Timeline::Timeline(Look look) : look_(std::move(look)) {
  const bool turns = look_.track(find_param("direction")) != nullptr;
  for (const ParamSpec& param : param_table()) {
    if (param.animation == Animation::kRate || param.animation == Animation::kPeriod) {
      integrals_.emplace_back(look_, param);
    }
    if (turns && param.animation == Animation::kRate) {
      turning_integrals_.emplace_back(RateIntegral(look_, param, RateIntegral::Part::kRight),
                                      RateIntegral(look_, param, RateIntegral::Part::kUp));
    }
  }
  // A list that is too long is refused when the parameters are validated.
  const std::vector<std::string>& entries = look_.params().plume.list;
  for (size_t i = 0; i < entries.size() && i < kMaxPlumes; ++i) {
    plumes_.push_back(std::make_unique<Timeline>(look_.for_plume(entries[i])));
  }
}

bool Timeline::has_keyframes() const {
  const auto is_keyed = [](const auto& timeline) { return !timeline->look_.tracks().empty(); };
  return is_keyed(this) || std::ranges::any_of(plumes_, is_keyed);
}

// Keyframes that fit in the first lap repeat from there. Others are read over the clip's own lap.
Timeline::Clock Timeline::clock_for(double loop_period) const {
  const double length = std::max(loop_period, look_.params().clip.duration.value_or(0));
  const bool fit = std::ranges::all_of(
      look_.tracks(), [=](const Track& track) { return track.keyframes.back().time <= length; });
  const Clock clock(fit || loop_period == 0 ? 0 : look_.params().clip.start, loop_period);
  if (clock.loops()) check_loop_closes(clock);
  return clock;
}

void Timeline::check_loop_closes(const Clock& clock) const {
  for (const Track& track : look_.tracks()) {
    // A change of rate leaves no jump, since the position is its integral.
    if (track.param->animation != Animation::kValue) continue;
    const double first = track.at(clock.lap_start());
    const double last = track.at(clock.lap_end());
    if (std::abs(last - first) <= 1e-9 * (track.param->max - track.param->min)) continue;
    throw UsageError("--loop needs --" + std::string(track.param->name) +
                     " to end as it starts, but it is " + format_number(first) + " at " +
                     format_number(clock.lap_start()) + " s and " + format_number(last) + " at " +
                     format_number(clock.lap_end()) + " s");
  }
}

void Timeline::apply_keyframes(double time, Params& params) const {
  for (const Track& track : look_.tracks()) track.param->number(params) = track.at(time);
}

Moment Timeline::at(double time, double loop_period) const {
  const Clock clock = clock_for(loop_period);
  Moment moment{look_.params(), clock.loops(), clock.progress(time)};
  apply_keyframes(clock.keyframe_time(time), moment.params);
  for (const RateIntegral& integral : integrals_) {
    moment.motions.emplace_back(integral.name(), clock.motion(integral, time));
  }
  for (const auto& [right, up] : turning_integrals_) {
    moment.travels.emplace_back(right.name(),
                                Travel{clock.motion(right, time), clock.motion(up, time)});
  }
  for (const auto& plume : plumes_) moment.plumes.push_back(plume->plume_at(time, loop_period));
  if (plumes_.empty() && moment.params.haze.field == Haze::kPlume) {
    moment.plumes.push_back(plume_at(time, loop_period));
  }
  return moment;
}

std::shared_ptr<const PlumeState> Timeline::plume_at(double time, double loop_period) const {
  const Clock clock = clock_for(loop_period);
  Params then = look_.params();
  double longest = then.plume.length;
  if (const Track* const lengths = look_.track(find_param("plume-length"))) {
    longest = std::ranges::max(lengths->keyframes, {}, &Keyframe::value).value;
  }

  auto plume = std::make_shared<PlumeState>();
  plume->oldest = PlumeState::kLifeInLengths * longest;
  plume->first_width = then.plume.width;
  plume->travel =
      clock.motion(*std::ranges::find(integrals_, "plume-speed", &RateIntegral::name), time);
  apply_keyframes(clock.keyframe_time(time), then);
  plume->strength = then.haze.strength;
  plume->tint = then.plume.tint;
  plume->scale = then.turbulence.scale;
  plume->stretch = then.turbulence.stretch;

  // Ages become times at the present speed. Air that stands still has its past a long way back.
  constexpr double kSlowest = 1e-3;
  const double seconds_per_age = 1 / std::max(plume->travel.per_second, kSlowest);
  const double age_step = plume->oldest / (PlumeState::kAges - 1);
  double drift = 0;
  for (int i = 0; i < PlumeState::kAges; ++i) {
    apply_keyframes(clock.keyframe_time(time - i * age_step * seconds_per_age), then);
    const PlumeParams& source = then.plume;
    plume->births[i] = {source.x,      source.y, then.haze.direction, source.width, source.length,
                        source.spread, drift};
    drift += then.turbulence.wind * age_step / source.speed;
  }
  return plume;
}

}  // namespace hazegen
