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

}  // namespace hazegen::cli
