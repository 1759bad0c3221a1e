#include "cli/console.h"
#include "cli/help.h"
#include "cli/json.h"
#include "cli/run.h"

namespace hazegen::cli {
namespace {

std::string_view type_name(ParamType type) {
  switch (type) {
    case ParamType::kNumber: return "number";
    case ParamType::kInteger: return "integer";
    case ParamType::kBoolean: return "boolean";
    case ParamType::kChoice: return "choice";
    case ParamType::kColour: return "colour";
    case ParamType::kSize: return "size";
    case ParamType::kRate: return "rate";
    case ParamType::kPath: return "path";
    case ParamType::kText: return "text";
    case ParamType::kOptions: return "options";
  }
  return {};
}

}  // namespace

Json param_json(const ParamSpec& param) {
  Json json{{"name", param.name},
            {"group", param.group},
            {"type", type_name(param.type)},
            {"default", typed_value(param, scene_default(param))},
            {"input_default", typed_value(param, input_default(param))},
            {"animatable", param.animatable()},
            {"help", param.help}};
  if (param.min < param.max) json.update({{"min", param.min}, {"max", param.max}});
  if (!param.unit.empty()) json["unit"] = param.unit;
  if (!param.choices.empty()) json["choices"] = param.choices;
  return json;
}

void run_params(const Arguments& arguments) {
  Json list = Json::array();
  std::string text;
  for (const Flag& flag : commands().front().flags) {
    if (!flag.param) continue;
    list.push_back(param_json(*flag.param));
    text += help_row(flag.name, describe(flag));
  }
  print((arguments.has("json") ? list.dump(2) : text + std::string(kKeyframesHelp)) + '\n');
}

}  // namespace hazegen::cli
