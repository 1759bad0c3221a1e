#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hazegen/param_spec.h"

namespace hazegen {

enum class Easing { kLinear, kSmooth };

struct Keyframe {
  double time = 0;
  double value = 0;
  bool in_pixels = false;  ///< Only as parsed: a Look converts them.

  bool operator==(const Keyframe&) const = default;
};

/// One parameter's value over time. It holds still before the first keyframe and after the last.
struct Track {
  const ParamSpec* param = nullptr;
  std::vector<Keyframe> keyframes;  ///< At least one, in order of time.
  Easing easing = Easing::kLinear;

  double at(double time) const;
  bool operator==(const Track&) const = default;
};

/// Whether a parameter's text is for parse_track, and not one value.
bool is_track(const ParamSpec& param, std::string_view text);

/// Reads "TIME:VALUE,TIME:VALUE,...", which may end in ",linear" or ",smooth". Throws UsageError.
Track parse_track(const ParamSpec& param, std::string_view text);

std::string format_track(const Track& track);

}  // namespace hazegen
