#pragma once

#include <string>
#include <string_view>

#include "cli/commands.h"

namespace hazegen::cli {

std::string help_text(const Command& command);

/// An indented term, with its meaning wrapped in a column beside it.
std::string help_row(std::string_view term, std::string_view meaning);

}  // namespace hazegen::cli
