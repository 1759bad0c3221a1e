#include "hazegen/quantity.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "hazegen/text.h"

namespace hazegen {
namespace {

/// Words for a multiple of one of the table's units. Each unit also takes its own name.
struct UnitWords {
  std::string_view unit;
  std::string_view words;
  double factor = 1;
};

constexpr UnitWords kUnitWords[] = {
    {"s", "h hr hour hours", 3600},
    {"s", "m min mins minute minutes", 60},
    {"s", "sec secs second seconds"},
    {"s", "ms", 1e-3},
    {"m", "km", 1e3},
    {"m", "cm", 1e-2},
    {"m", "mm", 1e-3},
    {"m", "um \u00b5m \u03bcm", 1e-6},  // The micro sign, and the Greek letter.
    {"m", "nm", 1e-9},
    {"m/s", "km/h kmh kph", 1 / 3.6},
    {"m/s", "mph", 0.44704},
    {"widths", "%", 0.01},
    {"heights", "%", 0.01},
    {"", "x"},
    {"degrees", "deg \u00b0"},
    {"radians", "rad"},
    {"frames/s", "fps"},
    {"bits", "bit"},
};

/// To 15 digits, so that "1.5487um" is the same number as "1.5487e-6".
std::optional<double> rounded_decimal(double value) {
  std::array<char, 32> text{};
  const char* const end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 15).ptr;
  return parse_number({text.data(), end});
}

std::optional<double> factor_of(std::string_view unit, std::string_view word) {
  if (word.empty() || word == to_lower(unit)) return 1;
  for (const UnitWords& row : kUnitWords) {
    if (row.unit == unit && std::ranges::count(split(row.words, ' '), word) > 0) return row.factor;
  }
  return {};
}

/// A number, and the rest of the text in lower case.
struct Term {
  std::optional<double> number;
  std::string rest;
};

Term read_term(std::string_view text) {
  text = trim(text);
  double ignored = 0;
  const char* const start = text.data() + (text.starts_with('+') ? 1 : 0);
  const size_t length =
      std::from_chars(start, text.data() + text.size(), ignored).ptr - text.data();
  return {parse_number(text.substr(0, length)), to_lower(trim(text.substr(length)))};
}

std::optional<double> in_unit(std::string_view unit, const Term& term) {
  const std::optional<double> factor = factor_of(unit, term.rest);
  if (!term.number || !factor) return {};
  return *factor == 1 ? term.number : rounded_decimal(*term.number * *factor);
}

std::optional<double> parse_timecode(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ':');
  if (fields.size() < 2 || fields.size() > 3) return {};
  double seconds = 0;
  for (const std::string_view& field : fields) {
    const bool is_last = &field == &fields.back();
    const std::optional<double> number = parse_number(field);
    if (!number ||
        field.find_first_not_of(is_last ? "0123456789." : "0123456789") != std::string_view::npos) {
      return {};
    }
    const bool has_two_digits = field.substr(0, field.find('.')).size() == 2;
    if (&field != &fields.front() && (!has_two_digits || *number >= 60)) return {};
    seconds = seconds * 60 + *number;
  }
  return rounded_decimal(seconds);
}

/// "1h2m3s": each unit is smaller than the one before.
std::optional<double> parse_sum_of_times(std::string_view text) {
  constexpr size_t kLongest = 100;
  if (text.size() > kLongest) return {};
  double seconds = 0;
  double last_factor = HUGE_VAL;
  for (std::string rest(text); !rest.empty();) {
    const Term term = read_term(rest);
    const size_t digit = std::min(term.rest.find_first_of("0123456789"), term.rest.size());
    const std::string_view word = trim(std::string_view(term.rest).substr(0, digit));
    const std::optional<double> factor = factor_of("s", word);
    if (!term.number || std::signbit(*term.number) || word.empty() || !factor ||
        *factor >= last_factor) {
      return {};
    }
    seconds += *term.number * *factor;
    last_factor = *factor;
    rest = term.rest.substr(digit);
  }
  return text.empty() ? std::nullopt : rounded_decimal(seconds);
}

}  // namespace

std::optional<double> parse_seconds(std::string_view text) {
  if (text.find(':') != std::string_view::npos) return parse_timecode(text);
  if (const size_t slash = text.find('/'); slash != std::string_view::npos) {
    const std::optional<double> above = parse_number(text.substr(0, slash));
    const Term below = read_term(text.substr(slash + 1));
    if (!above || below.number.value_or(0) <= 0 || factor_of("s", below.rest) != 1) return {};
    const double seconds = *above / below.number.value_or(1);
    return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
  }
  const std::optional<double> seconds = in_unit("s", read_term(text));
  return seconds ? seconds : parse_sum_of_times(text);
}

bool is_timecode(std::string_view text) { return parse_timecode(text).has_value(); }

bool takes_pixels(const ParamSpec& param) {
  return param.unit.starts_with("widths") || param.unit.starts_with("heights");
}

std::optional<Quantity> parse_quantity(const ParamSpec& param, std::string_view text) {
  const Term term = read_term(text);
  const std::string per = param.unit.ends_with("/s") ? "/s" : "";
  for (const std::string word : {"px", "pixel", "pixels"}) {
    if (term.number && takes_pixels(param) && (term.rest == word || term.rest == word + per)) {
      // 0px is 0 in any frame, so it needs no frame's size.
      return Quantity{*term.number, *term.number != 0};
    }
  }
  const auto value = param.unit == "s" ? parse_seconds(text) : in_unit(param.unit, term);
  return value ? std::optional(Quantity{*value}) : std::nullopt;
}

std::string format_quantity(Quantity quantity) {
  return format_number(quantity.value) + (quantity.in_pixels && quantity.value != 0 ? "px" : "");
}

}  // namespace hazegen
