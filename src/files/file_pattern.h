#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen {

inline constexpr std::string_view kDecimalDigits = "0123456789";

/// The names of a numbered sequence, such as dir/%04d.png.
class FilePattern {
 public:
  /// Nothing unless the file's name holds %d, %4d, %04d or ####. Beside a %d, %% is a percent sign.
  /// A lone # counts only as in "#.png" or "frame_#.png", and two only before ".", "_" or "-", so
  /// that "take #2.png" and "take##2.png" are plain names.
  /// Folders are always literal. Throws UsageError for two numbers.
  static std::optional<FilePattern> parse(const std::string& path);

  /// As `parse`, but a file that has this very name is itself, and a wildcard or a folder stands
  /// for the sequence that its pictures make. Throws Error if they make none, or if the name has
  /// another padding than the files.
  static std::optional<FilePattern> parse_input(const std::string& path);

  std::string path_of(std::int64_t number) const { return folder_ + name_of(number); }
  /// The number that gives exactly this name, which has no folder.
  std::optional<std::int64_t> number_of(std::string_view name) const;
  /// The same for the last part of a path, whatever its folder.
  std::optional<std::int64_t> number_in(std::string_view path) const {
    return number_of(path.substr(path.rfind('/') + 1));
  }
  /// The numbers that exist, in order. For a wildcard, only those that it matches.
  std::vector<std::int64_t> existing_numbers() const;
  /// False if a quick look shows that none does. A large folder is not read to its end.
  bool may_exist() const;
  /// The part of each name that comes before the number.
  const std::string& prefix() const { return prefix_; }

 private:
  static FilePattern common_to(std::span<const std::string> names, const std::string& failure);
  static std::optional<FilePattern> of_pictures(const std::string& folder,
                                                const std::string& wildcard,
                                                const std::string& failure);
  void check_padding(const std::string& failure) const;
  std::string name_of(std::int64_t number) const;
  std::optional<std::int64_t> number_with_any_padding(std::string_view name) const;

  std::string folder_;  ///< Empty, or ends in a slash.
  std::string prefix_;
  size_t digits_ = 0;
  std::string suffix_;
  std::int64_t first_ = 0;  ///< A wildcard may match only a part of a sequence.
  std::int64_t last_ = INT64_MAX;
};

/// The files that an input's name stands for. Throws as FilePattern::parse_input.
std::vector<std::string> expand_input(const std::string& path);

/// In lower case, without the dot.
std::string extension_of(const std::string& path);

}  // namespace hazegen
