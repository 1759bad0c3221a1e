// Turns each type of parameter into text and back, and checks its range.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "hazegen/param_spec.h"
#include "hazegen/quantity.h"
#include "hazegen/text.h"

namespace hazegen {

template <class Value>
bool assign(const std::optional<Value>& parsed, Value& value) {
  if (parsed) value = *parsed;
  return parsed.has_value();
}

/// What other programs call some of the choices.
inline constexpr std::pair<std::string_view, std::string_view> kChoiceSynonyms[] = {
    {"h264", "h.264 avc x264 libx264"},
    {"hevc", "h265 h.265 x265 libx265"},
    {"vp9", "libvpx-vp9"},
    {"prores", "prores-ks"},
    {"grey", "gray"},
    {"linear", "bilinear"},
    {"cubic", "bicubic"},
    {"none", "off"},
};

inline std::optional<size_t> index_of_choice(const ParamSpec& spec, std::string_view text) {
  std::string word = to_lower(trim(text));
  std::ranges::replace(word, '_', '-');
  for (const auto& [choice, synonyms] : kChoiceSynonyms) {
    if (std::ranges::count(split(synonyms, ' '), word) > 0) word = choice;
  }
  const auto found = std::ranges::find(spec.choices, word);
  if (found == spec.choices.end()) return {};
  return found - spec.choices.begin();
}

// Each read_value returns false for text that is not of the type.

inline bool read_value(const ParamSpec& spec, std::string_view text, double& value) {
  const std::optional<Quantity> quantity = parse_quantity(spec, text);
  if (!quantity) return false;
  if (quantity->in_pixels) {
    throw UsageError("--" + std::string(spec.name) + " takes pixels only through Settings::set");
  }
  value = quantity->value;
  return true;
}

template <std::integral Whole>
bool read_value(const ParamSpec& spec, std::string_view text, Whole& value) {
  double number = 0;
  if (!read_value(spec, text, number) || number != std::floor(number)) return false;
  if (number < spec.min || number > spec.max) return false;
  value = static_cast<Whole>(number);
  return true;
}

inline bool read_value(const ParamSpec& /*spec*/, std::string_view text, bool& value) {
  const std::string word = to_lower(trim(text));
  value = word == "true" || word == "1" || word == "yes" || word == "on";
  return value || word == "false" || word == "0" || word == "no" || word == "off";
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

inline bool read_value(const ParamSpec& spec, std::string_view text, Size& value) {
  // A name such as 4k is a frame's size, not a count of columns and rows.
  if (spec.unit != "WxH" && text.find_first_of("kKpPuU") != std::string_view::npos) return false;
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
