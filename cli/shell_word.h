#pragma once

#include <string>
#include <string_view>

namespace hazegen::cli {

/// Text that a shell reads back as this one word. It holds no line break, so that a command stays
/// one line for GNU parallel and xargs.
inline std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char letter : text) {
    switch (letter) {
      case '\'': word += R"('\'')"; break;
      case '\n': word += R"('$'\n'')"; break;
      default: word += letter;
    }
  }
  return word + "'";
}

}  // namespace hazegen::cli
