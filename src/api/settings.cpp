#include "hazegen/settings.h"

#include <array>
#include <charconv>
#include <filesystem>

#include "api/settings_job.h"
#include "api/text_file.h"
#include "config/layers.h"
#include "config/preset_toml.h"
#include "core/text.h"
#include "media/file_pattern.h"
#include "media/output_files.h"

namespace hazegen {

Settings::Settings() : layers_(std::make_shared<const Layers>()) {}

Settings& Settings::add_preset(const std::string& name_or_file) {
  auto changed = std::make_shared<Layers>(*layers_);
  changed->add_preset(name_or_file);
  layers_ = std::move(changed);
  return *this;
}

Settings& Settings::set(std::string_view name, std::string_view value) {
  auto changed = std::make_shared<Layers>(*layers_);
  changed->set(name, value);
  layers_ = std::move(changed);
  return *this;
}

Settings& Settings::set(std::string_view name, double value) {
  return set(name, format_number(value));
}

Settings& Settings::set_float(std::string_view name, float value) {
  std::array<char, 32> text{};
  char* const end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
  return set(name, std::string_view(text.data(), end));
}

std::string Settings::get(std::string_view name) const {
  return layers_->resolve().get(find_param(name));
}

void Settings::save_preset(const std::string& file, bool overwrite) const {
  write_text_file(file, preset_text_for(*this, file), overwrite);
}

std::string preset_text_for(const Settings& settings, const std::string& file) {
  const ClipJob job = make_clip_job(settings, {}, {});
  if (is_stream(file)) return format_preset(job.look, {});
  // No input or output has this extension, so a forgotten name cannot cost the user a clip.
  if (extension_of(file) != "toml") {
    throw UsageError("--save-preset takes a name that ends in .toml, not " + quote(file));
  }
  const std::filesystem::path destination = destination_of(file);
  std::vector<std::string> sources = input_files(job);
  sources.insert(sources.end(), job.protected_files.begin(), job.protected_files.end());
  for (const std::string& source : sources) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source, destination, ignored)) {
      throw UsageError("--save-preset would replace " + quote(source) + ", which this run reads");
    }
  }
  return format_preset(job.look, destination.parent_path());
}

}  // namespace hazegen
