#include "core/look.h"

#include <algorithm>

#include "core/plume_list.h"
#include "hazegen/text.h"

namespace hazegen {

void Look::set(const ParamSpec& param, std::string_view text) {
  if (param.name == "plume") {
    for (const std::string_view entry : split(text, '\n')) {
      for (const auto& [each, value] : plume_values(entry)) Look().assign(*each, value);
    }
  }
  assign(param, text);
}

Look Look::for_plume(std::string_view entry) const {
  Look look = *this;
  look.params_.plume.list.clear();
  for (const auto& [param, text] : plume_values(entry)) look.assign(*param, text);
  return look;
}

void Look::assign(const ParamSpec& param, std::string_view text) {
  const auto remove_track = [&] {
    std::erase_if(tracks_, [&](const Track& track) { return track.param == &param; });
  };
  if (param.type == ParamType::kNumber && text.find(':') != std::string_view::npos) {
    Track track = parse_track(param, text);
    param.number(params_) = track.keyframes.front().value;
    remove_track();
    tracks_.push_back(std::move(track));
  } else {
    param.parse(text, params_);
    remove_track();
  }
}

std::string Look::get(const ParamSpec& param) const {
  const Track* const keyframes = track(param);
  return keyframes ? format_track(*keyframes) : param.format(params_);
}

const Track* Look::track(const ParamSpec& param) const {
  const auto found = std::ranges::find(tracks_, &param, &Track::param);
  return found == tracks_.end() ? nullptr : &*found;
}

}  // namespace hazegen
