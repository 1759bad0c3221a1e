#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/look.h"
#include "hazegen/presets.h"

namespace hazegen {

/// What the user asked for. From the bottom up: the base layer, the presets in order, the values.
///
/// The base layer follows the source that the others choose. The desert starts from the preset
/// `noon`, the classic scene from `classic-blue`, and an input or the stripes from the table.
class Layers {
 public:
  /// These two throw UsageError.
  void add_preset(const std::string& name_or_file);
  void set(std::string_view name, std::string_view text);

  /// Not yet validated: a later value may still mend a rule that spans parameters.
  Look resolve() const;

  std::vector<std::string> preset_files() const;

 private:
  void apply_to(Look& look) const;

  std::vector<SharedPreset> presets_;
  std::vector<Assignment> values_;
};

/// The valid look of some presets and (name, value) pairs. Throws UsageError.
Look make_look(const std::vector<std::string>& presets,
               const std::vector<std::pair<std::string, std::string>>& values = {});

}  // namespace hazegen
