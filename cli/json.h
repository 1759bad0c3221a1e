#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "hazegen/info.h"

namespace hazegen::cli {

using Json = nlohmann::ordered_json;

/// A parameter's text as a number or a boolean where it is one, and otherwise as a string.
inline Json typed_value(const ParamSpec& param, const std::string& text) {
  return Json::parse(value_as_json(param, text));
}

/// A row of the table, as `hazegen params --json` gives it.
Json param_json(const ParamSpec& param);

}  // namespace hazegen::cli
