#include <algorithm>
#include <filesystem>

#include "clip/clip_job.h"
#include "files/file_pattern.h"
#include "files/output_files.h"
#include "files/text_file.h"
#include "hazegen/hazegen.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// Throws UsageError if the settings may never go to this file.
std::string preset_text_for(const Settings& settings, const std::string& file) {
  if (is_stream(file)) return settings.to_preset();
  // No input or output has this extension, so a forgotten name cannot cost the user a clip.
  if (extension_of(file) != "toml") {
    throw UsageError("--save-preset takes a name that ends in .toml, not " + quote(file));
  }
  const std::filesystem::path destination = destination_of(file);
  std::vector<std::string> sources = input_files({settings});
  std::ranges::copy(settings.preset_files(), std::back_inserter(sources));
  for (const std::string& source : sources) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source, destination, ignored)) {
      throw UsageError("--save-preset would replace " + quote(source) + ", which this run reads");
    }
  }
  return settings.to_preset(destination.parent_path());
}

}  // namespace

void Settings::save_preset(const std::string& file, bool overwrite) const {
  write_text_file(file, preset_text_for(*this, file), overwrite);
}

std::vector<std::string> check_preset_file(const Settings& settings, const std::string& file,
                                           const ClipOutputs& outputs) {
  preset_text_for(settings, file);
  for (const OutputSpec& output : kOutputTable) {
    const std::string& path = outputs.*output.path;
    if (!path.empty() && destination_of(path) == destination_of(file)) {
      throw UsageError("--save-preset and --" + std::string(output.name) + " are both " +
                       quote(path));
    }
  }
  if (is_stream(file) || !std::filesystem::exists(destination_of(file))) return {};
  return {file};
}

}  // namespace hazegen
