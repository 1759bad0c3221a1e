#include "core/keyframes.h"

#include <algorithm>
#include <cmath>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

double Track::at(double time) const {
  const auto next = std::ranges::upper_bound(keyframes, time, {}, &Keyframe::time);
  if (next == keyframes.begin()) return next->value;
  const Keyframe& previous = *(next - 1);
  if (next == keyframes.end()) return previous.value;
  const double t = (time - previous.time) / (next->time - previous.time);
  return std::lerp(previous.value, next->value,
                   easing == Easing::kSmooth ? t * t * (3 - 2 * t) : t);
}

Track parse_track(const ParamSpec& param, std::string_view text) {
  const std::string flag = "--" + std::string(param.name);
  if (!param.animatable()) {
    // Colons in a time are more likely a timecode than keyframes.
    throw UsageError(
        flag + " takes " + param.accepts() +
        (param.unit == "s" ? " in seconds, not " + quote(text) : ", and cannot have keyframes"));
  }

  Track track{.param = &param};
  std::vector<std::string_view> pieces = split(text, ',');
  const std::string last = to_lower(pieces.back());
  if (pieces.size() > 1 && (last == "smooth" || last == "linear")) {
    track.easing = last == "smooth" ? Easing::kSmooth : Easing::kLinear;
    pieces.pop_back();
  }
  if (pieces.size() > kMaxKeyframes) {
    throw UsageError(flag + " takes at most " + std::to_string(kMaxKeyframes) + " keyframes");
  }

  Params checked;
  for (const std::string_view piece : pieces) {
    const std::vector<std::string_view> pair = split(piece, ':');
    const std::optional<double> time = parse_number(pair[0]);
    if (pair.size() != 2 || !time || *time < 0 || *time > kMaxTime) {
      throw UsageError(flag + " takes keyframes as TIME:VALUE, with a time from 0 to " +
                       format_number(kMaxTime) + ", not " + quote(piece));
    }
    if (!track.keyframes.empty() && *time <= track.keyframes.back().time) {
      throw UsageError(flag + " takes keyframes in order of time; " + quote(piece) +
                       " is not later than the one before it");
    }
    param.parse(pair[1], checked);
    track.keyframes.push_back({*time, param.number(checked)});
  }
  return track;
}

std::string format_track(const Track& track) {
  std::string text;
  for (const Keyframe& keyframe : track.keyframes) {
    if (!text.empty()) text += ',';
    text += format_number(keyframe.time) + ":" + format_number(keyframe.value);
  }
  return track.easing == Easing::kSmooth ? text + ",smooth" : text;
}

}  // namespace hazegen
