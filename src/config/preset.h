// Presets: named sets of values, compiled in or read from TOML files.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/param_spec.h"

namespace hazegen {

/// A parameter, and text that Look::set is known to take for it.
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
std::vector<std::string_view> built_in_preset_names();

/// The built-in preset of this name, or else the file. Throws UsageError.
SharedPreset load_preset(const std::string& name_or_file);

/// The folder that the paths in a preset file start from: the file's own, behind any link.
std::filesystem::path preset_folder(const std::filesystem::path& file);

}  // namespace hazegen
