#include <algorithm>

#include "files/file_pattern.h"
#include "fuzzer.h"

// The first line is the pattern, and the rest is a file's name.
void hazegen::fuzz(std::string_view text) {
  const size_t end = std::min(text.find('\n'), text.size());
  const auto pattern = FilePattern::parse(std::string(text.substr(0, end)));
  if (!pattern) return;
  const auto name_of = [&](std::int64_t number) {
    const std::string path = pattern->path_of(number);
    return path.substr(path.rfind('/') + 1);
  };
  for (const std::int64_t number : {0, 7, 1001, 999'999'999}) {
    require(pattern->number_of(name_of(number)) == number);
  }
  const std::string_view name = text.substr(std::min(end + 1, text.size()));
  if (const auto number = pattern->number_of(name)) require(name_of(*number) == name);
}
