#include "sweep/json.h"

#include <cctype>

#include "hazegen/info.h"
#include "hazegen/text.h"

namespace hazegen {

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json typed_value(const ParamSpec& param, const std::string& text) {
  if (param.type == ParamType::kBoolean) return text == "true";
  const bool is_numeric = param.type == ParamType::kNumber || param.type == ParamType::kInteger ||
                          param.type == ParamType::kRate;
  return is_numeric && parse_number(text) ? Json::parse(text) : Json(text);
}

std::string value_as_json(const ParamSpec& param, const std::string& text) {
  return json_text(typed_value(param, text));
}

std::optional<std::string> url_unless_utf8(const std::string& name) {
  if (Json::parse(json_text(name)) == name) return {};
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  std::string url;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x80 && (std::isalnum(byte) != 0 || letter == '/' || letter == '.')) {
      url += letter;
    } else {
      url += {'%', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    }
  }
  return url;
}

}  // namespace hazegen
