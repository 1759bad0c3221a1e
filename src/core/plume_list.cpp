#include "core/plume_list.h"

#include <algorithm>

#include "hazegen/text.h"

namespace hazegen {

const ParamSpec& plume_param(std::string_view key) {
  using Keys = std::initializer_list<std::string_view>;
  static const Keys own{"x", "y", "width", "length", "spread", "speed", "tint"};
  static const Keys shared{"direction", "strength", "wind", "scale", "stretch"};
  constexpr std::string_view kPrefix = "plume-";
  const std::string_view name = key.substr(key.starts_with(kPrefix) ? kPrefix.size() : 0);
  if (std::ranges::count(own, name) > 0) return find_param(std::string(kPrefix).append(name));
  if (std::ranges::count(shared, key) > 0) return find_param(key);
  throw UsageError("a plume takes " + join(own, ", ") + ", " + join(shared, ", ") + ", not " +
                   quote(key));
}

std::vector<std::pair<const ParamSpec*, std::string_view>> plume_values(std::string_view entry) {
  std::vector<std::pair<const ParamSpec*, std::string_view>> values;
  for (const std::string_view pair : split(entry, ' ')) {
    if (pair.empty()) continue;
    const size_t equals = pair.find('=');
    if (equals == std::string_view::npos) {
      throw UsageError("--plume takes KEY=VALUE pairs with spaces between them, not " +
                       quote(pair));
    }
    values.emplace_back(&plume_param(pair.substr(0, equals)), pair.substr(equals + 1));
  }
  return values;
}

}  // namespace hazegen
