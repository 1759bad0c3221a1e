#include "hazegen/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace hazegen {
namespace {

constexpr size_t kLongestQuote = 200;

/// Each letter added, dropped or replaced counts as one, and so does a swap of two neighbours.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector costs(from.size() + 1, std::vector<size_t>(to.size() + 1));
  std::iota(costs[0].begin(), costs[0].end(), size_t{0});
  for (size_t i = 1; i <= from.size(); ++i) {
    costs[i][0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replaced = costs[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      costs[i][j] = std::min({replaced, costs[i - 1][j] + 1, costs[i][j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        costs[i][j] = std::min(costs[i][j], costs[i - 2][j - 2] + 1);
      }
    }
  }
  return costs.back().back();
}

/// How far a name is from what was typed, if that is a slip for it, its start, or one of its words.
std::optional<size_t> distance_if_near(std::string_view typed, std::string_view name) {
  const size_t distance = edit_distance(typed, name);
  const bool is_part = name.starts_with(typed) || std::ranges::count(split(name, '-'), typed) > 0;
  const bool is_near = distance <= (typed.size() + 1) / 4 || (typed.size() >= 3 && is_part);
  return is_near ? std::optional(distance) : std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
  }
  return pieces;
}

std::string join(std::span<const std::string_view> pieces, std::string_view separator) {
  std::string text;
  for (const std::string_view& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string format_hex(unsigned char byte) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  return {kHexDigits[byte / 16], kHexDigits[byte % 16]};
}

std::string quote(std::string_view text) {
  // The cut must not fall inside a UTF-8 character, which has up to three continuation bytes.
  size_t length = kLongestQuote;
  while (length > kLongestQuote - 3 && length < text.size() && (text[length] & 0xc0) == 0x80)
    --length;
  std::string shown = "'";
  for (const char letter : text.substr(0, length)) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      shown += "\\x" + format_hex(code);
    } else {
      shown += letter;
    }
  }
  return shown + (text.size() > kLongestQuote ? "...'" : "'");
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value + 0.0;  // Turns -0 into 0.
}

std::optional<double> parse_whole_number(std::string_view text, double min, double max) {
  const std::optional<double> value = parse_number(text);
  if (!value || *value != std::floor(*value) || *value < min || *value > max) return {};
  return value;
}

std::string format_number(double value) {
  const double magnitude = std::abs(value);
  const bool plain = magnitude == 0 || (magnitude >= 1e-7 && magnitude < 1e15);
  std::array<char, 48> text{};
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

std::string did_you_mean(std::string_view text, std::span<const std::string_view> names,
                         std::string_view prefix) {
  const std::string typed = to_lower(text.substr(0, kLongestQuote));
  std::string_view nearest;
  size_t least = std::string_view::npos;
  for (const std::string_view name : names) {
    const size_t distance = distance_if_near(typed, name).value_or(least);
    if (distance < least) nearest = name;
    least = std::min(least, distance);
  }
  return nearest.empty() ? ""
                         : "; did you mean " + quote(std::string(prefix).append(nearest)) + '?';
}

std::string expand_home(const std::string& path) {
  const char* const home = std::getenv("HOME");
  return path.starts_with("~/") && home != nullptr ? home + path.substr(1) : path;
}

}  // namespace hazegen
