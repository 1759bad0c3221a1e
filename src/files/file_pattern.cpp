#include "files/file_pattern.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// The length of the %d, %4d or %04d that `text` starts with, or 0. The %20d of an escaped space
/// before a word is none of them.
size_t number_field_length(std::string_view text) {
  if (!text.starts_with('%')) return 0;
  const size_t end = text.find_first_not_of("0123456789", 1);
  if (end == std::string_view::npos || text[end] != 'd') return 0;
  return end <= (text[1] == '0' ? 4U : 2U) ? end + 1 : 0;
}

}  // namespace

std::optional<FilePattern> FilePattern::parse(const std::string& path) {
  FilePattern pattern;
  pattern.folder_ = path.substr(0, path.rfind('/') + 1);
  std::string_view rest = std::string_view(path).substr(pattern.folder_.size());
  bool numbered = false;
  while (!rest.empty()) {
    if (const size_t length = number_field_length(rest); length > 0) {
      if (numbered) throw UsageError(quote(path) + " has more than one frame number in its name");
      numbered = true;
      std::from_chars(rest.data() + 1, rest.data() + length, pattern.digits_);
      rest.remove_prefix(length);
    } else {
      (numbered ? pattern.suffix_ : pattern.prefix_) += rest.front();
      rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
    }
  }
  return numbered ? std::optional(pattern) : std::nullopt;
}

std::optional<FilePattern> FilePattern::parse_input(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) ? std::nullopt : parse(path);
}

std::string FilePattern::name_of(std::int64_t number) const {
  const std::string digits = std::to_string(number);
  return prefix_ + std::string(digits_ - std::min(digits_, digits.size()), '0') + digits + suffix_;
}

std::string FilePattern::path_of(std::int64_t number) const { return folder_ + name_of(number); }

std::optional<std::int64_t> FilePattern::number_of(std::string_view name) const {
  if (name.size() <= prefix_.size() + suffix_.size()) return {};
  std::int64_t number = -1;
  std::from_chars(name.data() + prefix_.size(), name.data() + name.size() - suffix_.size(), number);
  return number >= 0 && name_of(number) == name ? std::optional(number) : std::nullopt;
}

std::vector<std::int64_t> FilePattern::existing_numbers() const {
  std::vector<std::int64_t> numbers;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_ + ".", no_folder)) {
    if (const auto number = number_of(entry.path().filename().native())) numbers.push_back(*number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

bool FilePattern::may_exist() const {
  int entries_left = 200;
  std::error_code no_folder;
  return std::ranges::any_of(
      std::filesystem::directory_iterator(folder_ + ".", no_folder), [&](const auto& entry) {
        return --entries_left < 0 || number_of(entry.path().filename().native());
      });
}

std::vector<std::string> expand_input(const std::string& path) {
  const auto pattern = FilePattern::parse_input(path);
  if (!pattern) return {path};
  std::vector<std::string> paths;
  for (const std::int64_t number : pattern->existing_numbers()) {
    paths.push_back(pattern->path_of(number));
  }
  return paths;
}

std::string extension_of(const std::string& path) {
  const size_t dot = path.find_last_of("./");
  return dot != std::string::npos && path[dot] == '.' ? to_lower(path.substr(dot + 1)) : "";
}

}  // namespace hazegen
