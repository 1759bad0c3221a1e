#include "core/keyframes.h"

#include <algorithm>
#include <cmath>

#include "core/maths.h"
#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/quantity.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// A lone keyframe is seldom meant, so it is refused where its text has another reading.
void check_is_one_keyframe(const ParamSpec& param, std::string_view text) {
  const std::string flag = "--" + std::string(param.name) + ' ' + quote(text);
  if (param.unit == "s" && is_timecode(text)) {
    throw UsageError(flag + " could be a time or a keyframe; write the time as " +
                     format_number(parse_seconds(text).value_or(0)) +
                     "s, or end the keyframe with ,linear");
  }
  if (std::ranges::count(text, ':') == 2 && is_timecode(text.substr(0, text.rfind(':')))) {
    throw UsageError(flag + " could be a range or a keyframe; give a range to `hazegen sweep " +
                     "--vary`, or end the keyframe with ,linear");
  }
}

}  // namespace

double Track::at(double time) const {
  const auto next = std::ranges::upper_bound(keyframes, time, {}, &Keyframe::time);
  if (next == keyframes.begin()) return next->value;
  const Keyframe& previous = *(next - 1);
  if (next == keyframes.end()) return previous.value;
  const double t = (time - previous.time) / (next->time - previous.time);
  return std::lerp(previous.value, next->value,
                   easing == Easing::kSmooth ? smoothstep(0, 1, t) : t);
}

bool is_track(const ParamSpec& param, std::string_view text) {
  if (param.type != ParamType::kNumber || text.find(':') == std::string_view::npos) return false;
  return param.animatable() || param.unit != "s" || text.find(',') != std::string_view::npos;
}

Track parse_track(const ParamSpec& param, std::string_view text) {
  const std::string flag = "--" + std::string(param.name);
  if (!param.animatable()) {
    throw UsageError(flag + " cannot have keyframes, and takes " + param.accepts());
  }

  Track track{.param = &param};
  std::vector<std::string_view> pieces = split(text, ',');
  if (pieces.size() == 1) check_is_one_keyframe(param, pieces.front());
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
    // The time may have colons of its own.
    const size_t colon = piece.rfind(':');
    const std::optional<double> time = parse_seconds(piece.substr(0, colon));
    if (colon == std::string_view::npos || !time || *time < 0 || *time > kMaxTime) {
      throw UsageError(flag + " takes keyframes as TIME:VALUE, with a time from 0 to " +
                       format_number(kMaxTime) + " s, not " + quote(piece));
    }
    if (!track.keyframes.empty() && *time <= track.keyframes.back().time) {
      throw UsageError(flag + " takes keyframes in order of time; " + quote(piece) +
                       " is not later than the one before it");
    }
    const std::string_view value = trim(piece.substr(colon + 1));
    const Quantity quantity = parse_quantity(param, value).value_or(Quantity{});
    if (!quantity.in_pixels) param.parse(value, checked);
    track.keyframes.push_back({*time, quantity.value, quantity.in_pixels});
  }
  return track;
}

std::string format_track(const Track& track) {
  std::string text;
  for (const Keyframe& keyframe : track.keyframes) {
    if (!text.empty()) text += ',';
    text +=
        format_number(keyframe.time) + ":" + format_quantity({keyframe.value, keyframe.in_pixels});
  }
  if (track.easing == Easing::kSmooth) return text + ",smooth";
  return track.param->unit == "s" && is_timecode(text) ? text + ",linear" : text;
}

}  // namespace hazegen
