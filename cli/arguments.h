#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"

namespace hazegen::cli {

/// A command line, sorted into its command and flags.
class Arguments {
 public:
  struct Given {
    const Flag* flag;
    std::string value;

    /// " --NAME" or " --NAME VALUE", for a command that bash runs.
    std::string text() const;
  };

  /// Takes all of argv. Throws UsageError.
  explicit Arguments(std::vector<std::string> words);

  const std::string& program() const { return program_; }
  const Command& command() const { return *command_; }
  /// In the order typed.
  const std::vector<Given>& given() const { return given_; }

  std::vector<std::string> all(std::string_view name) const;
  bool has(std::string_view name) const { return !all(name).empty(); }
  /// A repeated flag's last value wins. Of those that name files, only --preset may repeat.
  std::optional<std::string> last(std::string_view name) const;
  /// Throws UsageError.
  std::optional<std::int64_t> whole_number(std::string_view name, std::int64_t min,
                                           std::int64_t max) const;

 private:
  void parse_flags(std::vector<std::string> words);
  void check_files_named_once() const;

  std::string program_;
  const Command* command_;
  std::vector<Given> given_;
};

}  // namespace hazegen::cli
