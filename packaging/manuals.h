// The documents that are made from the table of commands and flags.
#pragma once

#include <string>

namespace hazegen::cli {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();
/// docs/parameters.md.
std::string parameter_page();

}  // namespace hazegen::cli
