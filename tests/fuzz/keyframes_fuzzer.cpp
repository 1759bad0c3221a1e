#include "core/keyframes.h"
#include "fuzzer.h"

void hazegen::fuzz(std::string_view text) {
  const ParamSpec& param = find_param("wind");
  const Track track = parse_track(param, text);
  for (const Keyframe& keyframe : track.keyframes) {
    require(track.at(keyframe.time) == keyframe.value);
    const double earlier = track.at(keyframe.time * 0.9);
    require(earlier >= param.min && earlier <= param.max);
  }
  try {
    require(parse_track(param, format_track(track)) == track);
  } catch (const UsageError&) {
    require(false);
  }
}
