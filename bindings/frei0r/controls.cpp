#include "bindings/frei0r/controls.h"

#include <algorithm>

#include "hazegen/presets.h"
#include "hazegen/text.h"

namespace hazegen::frei0r {
namespace {

double span_of(const Control& control) {
  return control.full_scale != 0 ? control.full_scale : find_param(control.name).max;
}

}  // namespace

double Control::amount(double value) const { return (value - origin) * span_of(*this); }

double Control::neutral() const { return is_factor() ? 1 / span_of(*this) : origin; }

bool Control::takes_keyframes() const {
  if (role != Role::kMultiply && role != Role::kAdd) return role == Role::kPhase;
  const ParamSpec& param = find_param(name);
  return param.animatable() && param.name != "direction";
}

std::string Control::help() const {
  switch (role) {
    case Role::kMilliseconds:
      return "Whether the host gives times in milliseconds, as ffmpeg 5.1 does";
    case Role::kPreset: return "A TOML file, or one of " + join(preset_menu(), ", ");
    case Role::kPresetFile: return "A TOML file of any parameters, on top of the preset";
    case Role::kPhase: return "Seconds added to the time: animate this, and not the speed";
    case Role::kSpeed: return std::string(find_param(name).help);
    case Role::kMultiply: return std::string(find_param(name).help) + ". Multiplies the preset's";
    case Role::kAdd: return std::string(find_param(name).help) + ". Adds to the preset's";
  }
  return {};
}

Slider Control::slider() const {
  const double span = span_of(*this);
  if (role == Role::kPhase) return {span, 0, span, "s", 2};
  const ParamSpec& param = find_param(name);
  if (param.type == ParamType::kInteger) return {span, 0, span, "", 0};
  if (param.unit == "degrees") return {span, 0, span, "°", 1};
  // MLT passes on values outside 0 to 1, so a centre can leave the frame.
  const double min = is_factor() ? param.min : 0 - origin;
  return {100 * span, 100 * min, 100 * (span + origin), "%", is_factor() ? 0 : 1};
}

std::vector<std::string_view> preset_menu() {
  // The controls do nothing to a scene, nor to the atmosphere.
  const auto is_not_heat = [](const Assignment& value) {
    return value.param->name == "scene" || value.param->group == "Atmosphere";
  };
  std::vector<std::string_view> names{kDefaultPreset};
  for (const std::string_view name : built_in_preset_names()) {
    if (std::ranges::none_of(load_preset(std::string(name))->assignments, is_not_heat)) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace hazegen::frei0r
