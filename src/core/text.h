// Reading and writing the small pieces of text that parameters are made of.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen {

std::string_view trim(std::string_view text);

/// The trimmed pieces between separators. Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(std::span<const std::string_view> pieces, std::string_view separator);

std::string to_lower(std::string_view text);

/// `text` in quotes, shortened and with control characters escaped, for a one-line message.
std::string quote(std::string_view text);

/// The finite number that all of `text` spells, in any locale.
std::optional<double> parse_number(std::string_view text);

/// As parse_number, for a whole number from `min` to `max`.
std::optional<double> parse_whole_number(std::string_view text, double min, double max);

/// The shortest text that parse_number turns back into `value`.
std::string format_number(double value);

/// The name with the least edit distance from `text`.
std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names);

}  // namespace hazegen
