#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen {

/// The names of a numbered sequence, such as dir/%04d.png.
class FilePattern {
 public:
  /// Nothing unless the file's name holds %d, %4d or %04d. Beside one, %% is a percent sign.
  /// Folders are always literal. Throws UsageError for two numbers.
  static std::optional<FilePattern> parse(const std::string& path);

  /// As `parse`, but a file that has this very name is itself.
  static std::optional<FilePattern> parse_input(const std::string& path);

  std::string path_of(std::int64_t number) const;
  /// The number that gives exactly this name, which has no folder.
  std::optional<std::int64_t> number_of(std::string_view name) const;
  /// The numbers that exist, in order.
  std::vector<std::int64_t> existing_numbers() const;
  /// False if a quick look shows that none does. A large folder is not read to its end.
  bool may_exist() const;

 private:
  std::string name_of(std::int64_t number) const;

  std::string folder_;  ///< Empty, or ends in a slash.
  std::string prefix_;
  size_t digits_ = 0;
  std::string suffix_;
};

/// The files that an input's name stands for.
std::vector<std::string> expand_input(const std::string& path);

/// In lower case, without the dot.
std::string extension_of(const std::string& path);

}  // namespace hazegen
