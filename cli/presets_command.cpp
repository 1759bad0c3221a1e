#include "cli/console.h"
#include "cli/help.h"
#include "cli/json.h"
#include "cli/run.h"
#include "hazegen/presets.h"

namespace hazegen::cli {

void run_presets(const Arguments& arguments) {
  Json list = Json::array();
  std::string text;
  for (const std::string_view name : built_in_preset_names()) {
    const SharedPreset preset = load_preset(std::string(name));
    Json values = Json::object();
    for (const Assignment& assignment : preset->assignments) {
      values[std::string(assignment.param->name)] = typed_value(*assignment.param, assignment.text);
    }
    list.push_back({{"name", name}, {"description", preset->description}, {"parameters", values}});
    text += help_row(name, preset->description);
  }
  print(arguments.has("json") ? list.dump(2) + '\n' : text);
}

}  // namespace hazegen::cli
