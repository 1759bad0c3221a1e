#include "cli/request.h"

#include "hazegen/engine.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::cli {

Request read_request(const Arguments& arguments) {
  Request request;
  for (const auto& [flag, value] : arguments.given()) {
    // An unset shell variable must not leave out an output. An empty input clears a preset's.
    if (flag->takes_file && value.empty() && !flag->param) {
      throw UsageError("--" + std::string(flag->name) + " takes a file's name, not ''");
    }
    if (flag->name == "preset") request.settings.add_preset(value);
    if (flag->param) request.settings.set(flag->name, value);
  }
  for (const OutputSpec& output : kOutputTable) {
    request.outputs.*output.path = arguments.last(output.name).value_or("");
  }
  request.outputs.overwrite = arguments.has("overwrite");
  request.execution.threads =
      static_cast<int>(arguments.whole_number("threads", 0, kMaxThreads).value_or(0));
  request.execution.target = resolve_target(arguments.last("target").value_or("auto"));
  return request;
}

std::vector<std::string> varied_names(const Arguments& arguments) {
  std::vector<std::string> names;
  for (const std::string& axis : arguments.all("vary")) {
    // The sweep refuses an axis that has no values.
    if (axis.find('=') == std::string::npos) continue;
    const std::string_view name = split(axis, '=').front();
    names.emplace_back(name == "preset" ? name : find_param(name).name);
  }
  return names;
}

}  // namespace hazegen::cli
