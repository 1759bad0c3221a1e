// Files for tests to work on.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen::test {

/// A new, empty folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  /// The full name of a file in it.
  std::string operator/(std::string_view name) const { return (path_ / name).string(); }

  /// Creates missing folders, and returns the file's full name.
  std::string write(std::string_view name, std::string_view bytes) const;
  /// Throws if there is no such file.
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const { return std::filesystem::exists(path_ / name); }
  /// Every file at any depth, hidden ones included, by relative name and in order.
  std::vector<std::string> files() const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& file);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace hazegen::test
