#pragma once

#include <string>
#include <string_view>

#include "cli/commands.h"

namespace hazegen::cli {

/// "0 to 0.25 widths". Empty for a parameter that has no range.
std::string describe_range(const ParamSpec& param);

/// "0.0009, or 0.0008 on an input". Empty for a parameter that is unset by default.
std::string describe_default(const ParamSpec& param);

/// A flag's help, with a parameter's range and defaults.
std::string describe(const Flag& flag);

/// About two screens: the examples, and the flags that most runs need.
std::string short_help(const Command& command);
std::string full_help(const Command& command);

/// An indented term, with its meaning wrapped in a column beside it.
std::string help_row(std::string_view term, std::string_view meaning);

}  // namespace hazegen::cli
