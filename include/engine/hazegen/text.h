// Reading and writing the small pieces of text that parameters are made of, for front ends.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/error.h"

namespace hazegen {

HAZEGEN_API std::string_view trim(std::string_view text);

/// The trimmed pieces between separators. Empty pieces are kept.
HAZEGEN_API std::vector<std::string_view> split(std::string_view text, char separator);

HAZEGEN_API std::string join(std::span<const std::string_view> pieces, std::string_view separator);

HAZEGEN_API std::string to_lower(std::string_view text);

/// `text` in quotes, shortened and with control characters escaped, for a one-line message.
HAZEGEN_API std::string quote(std::string_view text);

/// The finite number that all of `text` spells, in any locale.
HAZEGEN_API std::optional<double> parse_number(std::string_view text);

/// As parse_number, for a whole number from `min` to `max`.
HAZEGEN_API std::optional<double> parse_whole_number(std::string_view text, double min, double max);

/// The shortest text that parse_number turns back into `value`.
HAZEGEN_API std::string format_number(double value);

/// Two lower-case hexadecimal digits.
HAZEGEN_API std::string format_hex(unsigned char byte);

/// The end of a message about an unknown name: "; did you mean 'NAME'?", with `prefix` before the
/// name. Empty if none of the names is near.
HAZEGEN_API std::string did_you_mean(std::string_view text, std::span<const std::string_view> names,
                                     std::string_view prefix = {});

/// Puts the home folder in place of a leading "~/". A shell leaves that alone in quotes and after a
/// comma, and never sees a preset, so without this an output would make a folder named "~".
HAZEGEN_API std::string expand_home(const std::string& path);

}  // namespace hazegen
