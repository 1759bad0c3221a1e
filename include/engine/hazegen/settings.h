#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/error.h"
#include "hazegen/moment.h"

namespace hazegen {

/// Everything that decides the frames: presets in the order added, then values on top of them all.
/// Names and values are those of the command line. Copies are cheap and independent.
class HAZEGEN_API Settings {
 public:
  Settings();
  Settings(const Settings&) = default;
  Settings& operator=(const Settings&) = default;

  /// A built-in preset's name or a TOML file, which is read now. Throws UsageError.
  Settings& add_preset(const std::string& name_or_file);

  /// A value such as "1280x720" or "3px", or keyframes such as "0:0,1:0.02". Throws UsageError.
  Settings& set(std::string_view name, std::string_view value);
  Settings& set(std::string_view name, double value);
  /// A float means the decimal that it was written as: 0.05f is 0.05, and not a little more.
  Settings& set(std::string_view name, std::same_as<float> auto value) {
    return set_float(name, value);
  }

  /// The value that the layers resolve to, as `set` takes it.
  std::string get(std::string_view name) const;

  /// The resolved values. A parameter with keyframes has its first one's value, and a length in
  /// pixels has a stand-in until `for_frame`. They last until these settings change.
  const Params& params() const;
  bool has_keyframes() const;
  bool has_keyframes(std::string_view name) const;

  /// The same settings for an image in memory, which has the defaults of `--input`.
  Settings for_image() const;
  /// The same settings with their lengths in pixels converted for a frame of this size. `get` and
  /// `to_preset` still give pixels. Throws UsageError for a length that is then out of range.
  Settings for_frame(Size size) const;
  /// Whether a length is in pixels, and `for_frame` has not been called.
  bool needs_frame_size() const;

  /// The look at a time in seconds. With `loop`, it repeats over the frames of `duration`. Throws
  /// UsageError for a time out of range, keyframes that would leave a seam in the loop, or settings
  /// that need a frame's size.
  Moment at(double time) const;
  /// The same, repeating over `loop_period` seconds, or not at all for 0.
  Moment at(double time, double loop_period) const;

  /// Every resolved value as a preset for a file in `folder`, from which the same frames render
  /// again. Throws UsageError.
  std::string to_preset(const std::filesystem::path& folder = {}) const;
  /// The preset files that were added.
  std::vector<std::string> preset_files() const;

  /// Writes `to_preset` to a file, but never over an input or a preset that these settings read.
  /// It is in hazegen::hazegen, and not in the engine. Throws UsageError or Error.
  void save_preset(const std::string& file, bool overwrite = false) const;

 private:
  struct State;

  Settings& set_float(std::string_view name, float value);

  std::shared_ptr<const State> state_;
};

}  // namespace hazegen
