// Turns each type of parameter into text and back: the validating setter.
#include <algorithm>
#include <type_traits>

#include "core/limits.h"
#include "core/param_spec.h"
#include "core/text.h"
#include "hazegen/error.h"

namespace hazegen {
namespace {

template <class Value>
bool assign(const std::optional<Value>& parsed, Value& value) {
  if (parsed) value = *parsed;
  return parsed.has_value();
}

std::optional<size_t> index_of_choice(const ParamSpec& spec, std::string_view text) {
  const auto found = std::ranges::find(spec.choices, to_lower(trim(text)));
  if (found == spec.choices.end()) return {};
  return found - spec.choices.begin();
}

// Each read_value returns false for text that the parameter does not take.

bool read_value(const ParamSpec& spec, std::string_view text, double& value) {
  return assign(parse_number(text), value) && value >= spec.min && value <= spec.max;
}

template <std::integral Whole>
bool read_value(const ParamSpec& spec, std::string_view text, Whole& value) {
  const std::optional<double> number = parse_whole_number(text, spec.min, spec.max);
  if (number) value = static_cast<Whole>(*number);
  return number.has_value();
}

bool read_value(const ParamSpec& /*spec*/, std::string_view text, bool& value) {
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

bool read_value(const ParamSpec& /*spec*/, std::string_view text, Colour& value) {
  return assign(parse_colour(text), value);
}

bool read_value(const ParamSpec& /*spec*/, std::string_view text, Size& value) {
  return assign(parse_size(text), value);
}

bool read_value(const ParamSpec& /*spec*/, std::string_view text, Rate& value) {
  return assign(parse_rate(text), value);
}

bool read_value(const ParamSpec& /*spec*/, std::string_view text, std::string& value) {
  value = text;
  return text.find('\0') == std::string_view::npos;
}

bool read_value(const ParamSpec& /*spec*/, std::string_view text, std::vector<std::string>& pairs) {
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
    return std::string(spec.choices[static_cast<size_t>(value)]);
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

}  // namespace

std::string ParamSpec::accepts() const {
  const std::string range = " from " + format_number(min) + " to " + format_number(max);
  switch (type) {
    case ParamType::kNumber: return "a number" + range;
    case ParamType::kInteger: return "a whole number" + range;
    case ParamType::kBoolean: return "true or false";
    case ParamType::kChoice: return "one of " + join(choices, ", ");
    case ParamType::kColour: return "R,G,B from 0 to 1, or #RRGGBB";
    case ParamType::kSize:
      return std::string(unit) + ", each from 1 to " + std::to_string(kMaxSide) +
             " and their product at most " + std::to_string(kMaxPixels);
    case ParamType::kRate: return "a number or a fraction" + range;
    case ParamType::kPath: return "a file's name";
    case ParamType::kText: return "a name";
    case ParamType::kOptions: return "KEY=VALUE";
  }
  return {};
}

void ParamSpec::parse(std::string_view text, Params& params) const {
  std::visit(
      [&](auto member) {
        auto value = params.*member;
        if (!read_value(*this, text, value)) {
          throw UsageError("--" + std::string(name) + " takes " + accepts() + ", not " +
                           quote(text));
        }
        params.*member = std::move(value);
      },
      field);
}

std::string ParamSpec::format(const Params& params) const {
  return std::visit([&](auto member) { return write_value(*this, params.*member); }, field);
}

const ParamSpec& find_param(std::string_view name) {
  std::string dashed(trim(name));
  std::ranges::replace(dashed, '_', '-');
  const auto table = param_table();
  const auto found = std::ranges::find(table, dashed, &ParamSpec::name);
  if (found != table.end()) return *found;

  std::vector<std::string_view> names;
  for (const ParamSpec& spec : table) names.push_back(spec.name);
  throw UsageError("unknown parameter " + quote(name) + "; did you mean " +
                   quote(nearest_name(dashed, names)) + "?");
}

}  // namespace hazegen
