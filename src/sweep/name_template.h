#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen {

/// An output's name with places for a job's values: "out/{strength}_{seed}.mp4".
class NameTemplate {
 public:
  /// Each "{NAME}" must be one of `names`; "{{" and "}}" are plain braces. Throws UsageError.
  NameTemplate(std::string_view text, std::span<const std::string_view> names);

  /// Takes a label for each of the names. No label can add a folder, climb out of one, hide the
  /// file or number a sequence. Throws UsageError if the name is too long for a file.
  std::string fill(std::span<const std::string> labels) const;

  /// The deepest folder that no label affects.
  std::filesystem::path folder() const;

 private:
  std::vector<std::string> literals_;  ///< Before, between and after the places.
  std::vector<size_t> places_;         ///< Indices of names.
};

}  // namespace hazegen
