#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>

#include "hazegen/error.h"

namespace hazegen {

class Layers;

/// Everything that decides the frames: presets in the order added, then values on top of them all.
/// Names and values are those of the command line. Copies are cheap and independent.
class HAZEGEN_API Settings {
 public:
  Settings();
  Settings(const Settings&) = default;
  Settings& operator=(const Settings&) = default;

  /// A built-in preset's name or a TOML file, which is read now. Throws UsageError.
  Settings& add_preset(const std::string& name_or_file);

  /// A value such as "1280x720", or keyframes such as "0:0,1:0.02". Throws UsageError.
  Settings& set(std::string_view name, std::string_view value);
  Settings& set(std::string_view name, double value);
  /// A float means the decimal that it was written as: 0.05f is 0.05, and not a little more.
  Settings& set(std::string_view name, std::same_as<float> auto value) {
    return set_float(name, value);
  }

  /// The value that the layers resolve to, as `set` takes it.
  std::string get(std::string_view name) const;

  /// Writes every resolved value as a preset, from which the same frames render again. Never
  /// replaces an input or a preset that these settings read. Throws UsageError or Error.
  void save_preset(const std::string& file, bool overwrite = false) const;

  /// For hazegen's own use.
  const Layers& layers() const { return *layers_; }

 private:
  Settings& set_float(std::string_view name, float value);

  std::shared_ptr<const Layers> layers_;
};

}  // namespace hazegen
