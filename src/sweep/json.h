// How values and names are written in a manifest.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "hazegen/param_spec.h"

namespace hazegen {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string json_text(const Json& json);

/// A parameter's text as a number or a boolean where it is one, and otherwise as a string.
Json typed_value(const ParamSpec& param, const std::string& text);

/// A name that is not UTF-8, and so cannot be a JSON string, as a percent-encoded URL. Nothing for
/// any other name.
std::optional<std::string> url_unless_utf8(const std::string& name);

}  // namespace hazegen
