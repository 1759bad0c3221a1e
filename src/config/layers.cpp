#include "config/layers.h"

namespace hazegen {
namespace {

void assign_all(const std::vector<Assignment>& assignments, Look& look) {
  // A layer that turns tiling on also wraps the edges, unless it says otherwise.
  for (const auto& [param, text] : assignments) {
    if (param->name != "tile") continue;
    look.set(*param, text);
    if (look.params().haze.tile) look.set("edge", "wrap");
  }
  for (const Assignment& assignment : assignments) look.set(*assignment.param, assignment.text);
}

}  // namespace

void Layers::add_preset(const std::string& name_or_file) {
  presets_.push_back(load_preset(name_or_file));
}

void Layers::set(std::string_view name, std::string_view text) {
  const ParamSpec& param = find_param(name);
  Look().set(param, text);
  // Options add up until an empty one clears them. Any other value replaces the last.
  if (param.type != ParamType::kOptions || text.empty()) {
    std::erase_if(values_, [&](const Assignment& earlier) { return earlier.param == &param; });
  }
  values_.push_back({&param, std::string(text)});
}

Look Layers::resolve() const {
  Look from_table;
  apply_to(from_table);
  const SourceParams& source = from_table.params().source;
  if (!source.input.empty() || source.scene == Scene::kStripes) return from_table;

  Look look;
  const char* const base = source.scene == Scene::kClassic ? "classic-blue" : "noon";
  assign_all(load_preset(base)->assignments, look);
  if (from_table.params().haze.tile) {
    // These would leave a seam.
    look.set("mask", "none");
    look.set("mirage", "0");
  }
  apply_to(look);
  return look;
}

std::vector<std::string> Layers::preset_files() const {
  std::vector<std::string> files;
  for (const SharedPreset& preset : presets_) {
    if (!preset->file.empty()) files.push_back(preset->file);
  }
  return files;
}

void Layers::apply_to(Look& look) const {
  for (const SharedPreset& preset : presets_) assign_all(preset->assignments, look);
  assign_all(values_, look);
}

Look make_look(const std::vector<std::string>& presets,
               const std::vector<std::pair<std::string, std::string>>& values) {
  Layers layers;
  for (const std::string& preset : presets) layers.add_preset(preset);
  for (const auto& [name, text] : values) layers.set(name, text);
  Look look = layers.resolve();
  validate(look.params());
  return look;
}

}  // namespace hazegen
