#include <algorithm>
#include <array>

#include "fuzzer.h"
#include "sweep/name_template.h"

// The first line is the template, and the rest is a value.
void hazegen::fuzz(std::string_view text) {
  const size_t end = std::min(text.find('\n'), text.size());
  constexpr std::array<std::string_view, 1> kNames{"a"};
  const NameTemplate names(text.substr(0, end), kNames);
  const std::string tame = names.fill(std::array{std::string("x")});
  const std::string wild =
      names.fill(std::array{std::string(text.substr(std::min(end + 1, text.size())))});

  for (const char special : {'/', '%', '\0'}) {
    require(std::ranges::count(wild, special) == std::ranges::count(tame, special));
  }
  for (const char* const step : {".", ".."}) {
    const auto steps = [&](const std::filesystem::path& path) {
      return std::count(path.begin(), path.end(), step);
    };
    require(steps(wild) == steps(tame));
  }
}
