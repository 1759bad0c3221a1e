// Turns each type of parameter into text and back, and checks its range.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "hazegen/param_spec.h"
#include "hazegen/text.h"

namespace hazegen {

template <class Value>
bool assign(const std::optional<Value>& parsed, Value& value) {
  if (parsed) value = *parsed;
  return parsed.has_value();
}

inline std::optional<size_t> index_of_choice(const ParamSpec& spec, std::string_view text) {
  const auto found = std::ranges::find(spec.choices, to_lower(trim(text)));
  if (found == spec.choices.end()) return {};
  return found - spec.choices.begin();
}

// Each read_value returns false for text that is not of the type.

inline bool read_value(const ParamSpec& spec, std::string_view text, double& value) {
  // Exposures are written as fractions of a second.
  const size_t slash = spec.unit == "s" ? text.find('/') : std::string_view::npos;
  if (slash == std::string_view::npos) return assign(parse_number(text), value);
  const std::optional<double> divisor = parse_number(text.substr(slash + 1));
  if (!divisor || *divisor <= 0 || !assign(parse_number(text.substr(0, slash)), value))
    return false;
  value /= *divisor;
  return true;
}

template <std::integral Whole>
bool read_value(const ParamSpec& spec, std::string_view text, Whole& value) {
  const std::optional<double> number = parse_whole_number(text, spec.min, spec.max);
  if (number) value = static_cast<Whole>(*number);
  return number.has_value();
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, bool& value) {
  const std::string word = to_lower(trim(text));
  value = word == "true" || word == "1";
  return value || word == "false" || word == "0";
}

template <class Choice>
requires std::is_enum_v<Choice>
bool read_value(const ParamSpec& spec, std::string_view text, Choice& value) {
  const std::optional<size_t> index = index_of_choice(spec, text);
  if (index) value = static_cast<Choice>(*index);
  return index.has_value();
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, Colour& value) {
  return assign(parse_colour(text), value);
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, Size& value) {
  return assign(parse_size(text), value);
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, Rate& value) {
  return assign(parse_rate(text), value);
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, std::string& value) {
  value = text;
  return text.find('\0') == std::string_view::npos;
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text,
                       std::vector<std::string>& pairs) {
  if (text.empty()) {
    pairs.clear();
    return true;
  }
  for (const std::string_view pair : split(text, '\n')) {
    const size_t equals = pair.find('=');
    if (equals == 0 || equals == std::string_view::npos) return false;
    pairs.emplace_back(pair);
  }
  return true;
}

template <class Value>
bool read_value(const ParamSpec& spec, std::string_view text, std::optional<Value>& value) {
  value.reset();
  return to_lower(trim(text)) == kAutomatic || read_value(spec, text, value.emplace());
}

template <class Value>
std::string write_value(const ParamSpec& spec, const Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return format_number(value);
  } else if constexpr (std::is_enum_v<Value>) {
    const auto index = static_cast<size_t>(value);
    return index < spec.choices.size() ? std::string(spec.choices[index]) : std::to_string(index);
  } else if constexpr (std::is_same_v<Value, Colour>) {
    return format_colour(value);
  } else if constexpr (std::is_same_v<Value, Size>) {
    return format_size(value);
  } else if constexpr (std::is_same_v<Value, Rate>) {
    return format_rate(value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return value;
  } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
    return join(std::vector<std::string_view>(value.begin(), value.end()), "\n");
  } else {
    return value ? write_value(spec, *value) : std::string(kAutomatic);
  }
}

template <class Value>
bool in_range(const ParamSpec& spec, const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return static_cast<size_t>(value) < spec.choices.size();
  } else if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
    return value >= spec.min && value <= spec.max;
  } else if constexpr (std::is_same_v<Value, Colour>) {
    return std::ranges::all_of(std::array{value.r, value.g, value.b},
                               [](double part) { return part >= 0 && part <= 1; });
  } else if constexpr (requires { value.has_value(); }) {
    return !value || in_range(spec, *value);
  }
  return true;
}

}  // namespace hazegen
