// Messages for words that a command does not take, with what was probably meant.
#pragma once

#include <string_view>

#include "cli/commands.h"

namespace hazegen::cli {

/// Whether the word has one dash and a whole name, as ffmpeg's flags have. A parser would take its
/// first letter for a short flag, and "-output" for "-o utput".
bool is_long_flag_with_one_dash(const Command& command, std::string_view word);

/// Throws the UsageError for an unknown flag, or for a word that follows no flag.
[[noreturn]] void refuse_word(const Command& command, std::string_view word);

}  // namespace hazegen::cli
