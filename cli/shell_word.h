#pragma once

#include <locale>
#include <string>
#include <string_view>

#include "hazegen/text.h"

namespace hazegen::cli {

inline bool is_utf8(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const std::u8string bytes(text.begin(), text.end());
  std::mbstate_t state{};
  return std::use_facet<Decoder>(std::locale::classic())
             .length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size()) ==
         std::ssize(bytes);
}

/// Text that bash reads back as this one word. It is UTF-8, so that a manifest can hold it, and has
/// no line break, so that a command stays one line for GNU parallel and xargs.
inline std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  const bool keeps_high_bytes = is_utf8(text);
  std::string word = "'";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '\'') {
      word += R"('\'')";
    } else if (letter == '\n') {
      word += R"('$'\n'')";
    } else if (byte >= 0x80 && !keeps_high_bytes) {
      word += R"('$'\x)" + format_hex(byte) + "''";
    } else {
      word += letter;
    }
  }
  return word + "'";
}

/// " --NAME VALUE", for a command that bash runs.
inline std::string flag_text(std::string_view name, const std::string& value) {
  const bool is_switch = name != "preset" && (value == "true" || value == "false");
  const bool needs_equals = is_switch || (value.starts_with('-') && !parse_number(value));
  return " --" + std::string(name) + (needs_equals ? '=' : ' ') + shell_word(value);
}

}  // namespace hazegen::cli
