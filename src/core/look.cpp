#include "core/look.h"

#include <algorithm>

#include "core/text.h"
#include "hazegen/error.h"

namespace hazegen {

void Look::set(const ParamSpec& param, std::string_view text) {
  const auto remove_track = [&] {
    std::erase_if(tracks_, [&](const Track& track) { return track.param == &param; });
  };
  if (param.type == ParamType::kNumber && text.find(':') != std::string_view::npos) {
    Track track = parse_track(param, text);
    params_.*param.number() = track.keyframes.front().value;
    remove_track();
    tracks_.push_back(std::move(track));
  } else {
    param.parse(text, params_);
    remove_track();
  }
}

std::string Look::get(const ParamSpec& param) const {
  const Track* const keyframes = param.animatable() ? track(param.number()) : nullptr;
  return keyframes ? format_track(*keyframes) : param.format(params_);
}

void Look::validate() const {
  if (params_.haze == Haze::kTurbulence && params_.inner_scale > params_.outer_scale) {
    throw UsageError("--inner-scale takes a number up to --outer-scale, which is " +
                     format_number(params_.outer_scale) + ", not " +
                     format_number(params_.inner_scale));
  }
}

const Track* Look::track(double Params::*field) const {
  const auto found =
      std::ranges::find_if(tracks_, [&](const Track& t) { return t.param->number() == field; });
  return found == tracks_.end() ? nullptr : &*found;
}

}  // namespace hazegen
