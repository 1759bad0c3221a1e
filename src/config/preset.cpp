#include "hazegen/presets.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "config/preset_toml.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

struct BuiltInPreset {
  std::string_view name;
  std::string_view toml;
};

constexpr BuiltInPreset kBuiltInPresets[] = {
#include "built_in_presets.inc"
};

/// Parsed once, since every job of a sweep asks for its base layer.
const std::vector<SharedPreset>& parsed_presets() {
  static const std::vector<SharedPreset> parsed = [] {
    std::vector<SharedPreset> presets;
    for (const auto& [name, toml] : kBuiltInPresets) {
      presets.push_back(std::make_shared<Preset>(parse_preset(toml, name, {})));
    }
    return presets;
  }();
  return parsed;
}

/// The folder that the paths in a preset file start from: the file's own, behind any link.
std::filesystem::path preset_folder(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_other(file, ignored)) return {};  // A pipe has no folder of its own.
  return (fs::is_symlink(file, ignored) ? fs::canonical(file, ignored) : file).parent_path();
}

std::string read_preset_text(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string text;
  std::array<char, 65536> block{};
  while (stream && text.size() <= kMaxPresetBytes) {
    stream.read(block.data(), block.size());
    text.append(block.data(), static_cast<size_t>(stream.gcount()));
  }
  if (text.size() > kMaxPresetBytes) {
    throw UsageError("the preset " + quote(file) + " is larger than the limit of " +
                     std::to_string(kMaxPresetBytes >> 20) + " MiB");
  }
  if (!stream.eof()) {
    throw UsageError("cannot read the preset " + quote(file) + ": " +
                     std::generic_category().message(errno));
  }
  if (trim(text).empty()) throw UsageError("the preset " + quote(file) + " is empty");
  return text;
}

}  // namespace

std::vector<std::string_view> built_in_preset_names() {
  std::vector<std::string_view> names;
  for (const BuiltInPreset& built_in : kBuiltInPresets) names.push_back(built_in.name);
  std::ranges::sort(names);
  return names;
}

SharedPreset load_preset(const std::string& name_or_file) {
  const auto* const built_in =
      std::ranges::find(kBuiltInPresets, to_lower(name_or_file), &BuiltInPreset::name);
  if (built_in != std::end(kBuiltInPresets)) return parsed_presets()[built_in - kBuiltInPresets];

  if (name_or_file.find_first_of("./") == std::string::npos) {
    throw UsageError("--preset takes a built-in name or FILE.toml, not " + quote(name_or_file) +
                     did_you_mean(name_or_file, built_in_preset_names()));
  }
  const std::string text = read_preset_text(name_or_file);
  Preset preset = parse_preset(text, name_or_file, preset_folder(name_or_file));
  preset.file = name_or_file;
  return std::make_shared<Preset>(std::move(preset));
}

}  // namespace hazegen
