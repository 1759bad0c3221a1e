#include "core/look.h"

#include <algorithm>

#include "core/pixel_length.h"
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

Look Look::for_frame(Size frame) const {
  Look look = *this;
  look.frame_ = frame;
  for (const auto& [param, text] : in_pixels_) look.assign(*param, text);
  return look;
}

bool Look::is_in_pixels(const ParamSpec& param) const { return in_pixels_.contains(&param); }

const ParamSpec* Look::first_in_pixels() const {
  auto lengths = in_pixels_;
  for (const std::string& entry : params_.plume.list)
    lengths.merge(Look().for_plume(entry).in_pixels_);
  return lengths.empty() ? nullptr : lengths.begin()->first;
}

void Look::assign(const ParamSpec& param, std::string_view text) {
  std::optional<Track> track;
  std::string in_pixels;
  if (is_track(param, text)) {
    track = parse_track(param, text);
    if (std::ranges::any_of(track->keyframes, &Keyframe::in_pixels))
      in_pixels = format_track(*track);
    for (Keyframe& key : track->keyframes) {
      if (key.in_pixels) key = {key.time, from_pixels(param, key.value, frame_)};
    }
    param.number(params_) = track->keyframes.front().value;
  } else if (const auto length = parse_quantity(param, text); length && length->in_pixels) {
    in_pixels = format_quantity(*length);
    param.parse(format_number(from_pixels(param, length->value, frame_)), params_);
  } else {
    param.parse(text, params_);
  }

  std::erase_if(tracks_, [&](const Track& earlier) { return earlier.param == &param; });
  if (track) tracks_.push_back(std::move(*track));
  in_pixels_.erase(&param);
  if (!in_pixels.empty()) in_pixels_[&param] = std::move(in_pixels);
}

std::string Look::get(const ParamSpec& param) const {
  if (is_in_pixels(param)) return in_pixels_.at(&param);
  const Track* const keyframes = track(param);
  return keyframes ? format_track(*keyframes) : param.format(params_);
}

const Track* Look::track(const ParamSpec& param) const {
  const auto found = std::ranges::find(tracks_, &param, &Track::param);
  return found == tracks_.end() ? nullptr : &*found;
}

}  // namespace hazegen
