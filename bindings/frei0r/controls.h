// The plug-in's controls. Hosts give each a fixed default and may set them all, so a control
// adjusts what the preset says, and at its default leaves that as it is.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen::frei0r {

enum class Role {
  kMilliseconds,
  kPreset,
  kPresetFile,
  kSpeed,
  kPhase,
  kMultiply,  ///< Multiplies the parameter of the control's name.
  kAdd,       ///< Adds to it.
};

/// How an editor shows a number: as the host's value times `factor`.
struct Slider {
  double factor;
  double min;
  double max;
  std::string_view suffix;
  int decimals;
};

struct Control {
  const char* name;
  const char* label;
  Role role;
  /// What a host's value of 1 stands for. Without one, it is the top of the parameter's range.
  double full_scale = 0;
  /// The host's value that stands for 0.
  double origin = 0;

  bool is_switch() const { return role == Role::kMilliseconds; }
  bool is_text() const { return role == Role::kPreset || role == Role::kPresetFile; }
  bool is_factor() const { return role == Role::kSpeed || role == Role::kMultiply; }

  /// The factor or the addend that a host's value stands for.
  double amount(double value) const;
  /// The host's value that changes nothing.
  double neutral() const;
  /// Whether keyframes give smooth motion. A host tells only a control's present value, so a change
  /// of speed or direction would move all the way that the pattern has come.
  bool takes_keyframes() const;
  std::string help() const;
  Slider slider() const;
};

/// Saved projects and ffmpeg's command lines address these by position: add only at the end.
inline constexpr std::array<Control, 14> kControls{{
    {"milliseconds", "Milliseconds", Role::kMilliseconds},
    {"preset", "Preset", Role::kPreset},
    {"strength", "Strength", Role::kMultiply, 10},
    {"speed", "Speed", Role::kSpeed, 10},
    {"phase", "Phase", Role::kPhase, 100},
    {"scale", "Eddy size", Role::kMultiply},
    {"direction", "Turn", Role::kAdd},
    {"anchor-x", "Centre X", Role::kAdd, 1, 0.5},
    {"anchor-y", "Centre Y", Role::kAdd, 1, 0.5},
    {"anchor-scale", "Zoom", Role::kMultiply},
    {"dispersion", "Dispersion", Role::kAdd},
    {"mirage", "Mirage", Role::kMultiply, 10},
    {"seed", "Seed", Role::kAdd, 1000},
    {"preset-file", "Preset file", Role::kPresetFile},
}};

/// The preset that adds nothing to the look of `--input`.
inline constexpr std::string_view kDefaultPreset = "default";

/// That, and each built-in preset that is neither a scene nor the atmosphere.
std::vector<std::string_view> preset_menu();

inline constexpr const char* kDescription = "Heat haze: shimmer, plumes of hot air and mirages";
inline constexpr const char* kAuthor = "The hazegen project";

}  // namespace hazegen::frei0r
