// Presets: named sets of values, compiled in or read from TOML files.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/param_spec.h"

namespace hazegen {

/// A parameter, and text that Settings::set is known to take for it.
struct Assignment {
  const ParamSpec* param = nullptr;
  std::string text;
};

struct Preset {
  std::string description;
  std::string file;  ///< Empty for a built-in one.
  std::vector<Assignment> assignments;
};

using SharedPreset = std::shared_ptr<const Preset>;

/// In alphabetical order.
HAZEGEN_API std::vector<std::string_view> built_in_preset_names();

/// The built-in preset of this name, or else the file. Throws UsageError.
HAZEGEN_API SharedPreset load_preset(const std::string& name_or_file);

}  // namespace hazegen
