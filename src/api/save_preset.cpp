#include <algorithm>
#include <filesystem>

#include "api/settings_job.h"
#include "api/text_file.h"
#include "files/file_pattern.h"
#include "files/output_files.h"
#include "hazegen/text.h"

namespace hazegen {

void Settings::save_preset(const std::string& file, bool overwrite) const {
  write_text_file(file, preset_text_for(*this, file), overwrite);
}

std::string preset_text_for(const Settings& settings, const std::string& file) {
  const ClipJob job = make_clip_job(settings, {}, {});
  if (is_stream(file)) return settings.to_preset();
  // No input or output has this extension, so a forgotten name cannot cost the user a clip.
  if (extension_of(file) != "toml") {
    throw UsageError("--save-preset takes a name that ends in .toml, not " + quote(file));
  }
  const std::filesystem::path destination = destination_of(file);
  std::vector<std::string> sources = input_files(job);
  std::ranges::copy(settings.preset_files(), std::back_inserter(sources));
  for (const std::string& source : sources) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source, destination, ignored)) {
      throw UsageError("--save-preset would replace " + quote(source) + ", which this run reads");
    }
  }
  return settings.to_preset(destination.parent_path());
}

}  // namespace hazegen
