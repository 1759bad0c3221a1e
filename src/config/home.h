#pragma once

#include <cstdlib>
#include <string>

namespace hazegen {

/// Puts the home folder in place of a leading "~/". A shell leaves that alone in quotes and after a
/// comma, and never sees a preset, so without this an output would make a folder named "~".
inline std::string expand_home(const std::string& path) {
  const char* const home = std::getenv("HOME");
  return path.starts_with("~/") && home != nullptr ? home + path.substr(1) : path;
}

}  // namespace hazegen
