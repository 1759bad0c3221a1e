#include "hazegen/moment.h"

#include <algorithm>

#include "core/heading.h"
#include "hazegen/text.h"

namespace hazegen {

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

Travel Moment::travel(std::string_view rate) const {
  const auto found = std::ranges::find(travels, rate, &decltype(travels)::value_type::first);
  if (found != travels.end()) return found->second;
  const Heading heading(params.haze.direction);
  return {motion(rate) * heading.x, motion(rate) * heading.y};
}

}  // namespace hazegen
