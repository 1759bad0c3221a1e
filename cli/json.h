#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "hazegen/param_spec.h"
#include "hazegen/text.h"

namespace hazegen::cli {

using Json = nlohmann::ordered_json;

/// On one line, unless indented. Bytes that are not UTF-8, as in some file names, become U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// A parameter's text as a JSON number or boolean where it is one, and otherwise as a string.
inline Json typed_value(const ParamSpec& param, const std::string& text) {
  if (param.type == ParamType::kBoolean) return text == "true";
  const bool is_numeric = param.type == ParamType::kNumber || param.type == ParamType::kInteger ||
                          param.type == ParamType::kRate;
  return is_numeric && parse_number(text) ? Json::parse(text) : Json(text);
}

}  // namespace hazegen::cli
