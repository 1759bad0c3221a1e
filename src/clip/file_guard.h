#pragma once

#include <sys/types.h>

#include <map>
#include <variant>

#include "clip/output_plan.h"

namespace hazegen {

/// Keeps an output from being an input, a protected file or another output, by any link or
/// spelling.
class FileGuard {
 public:
  /// Throws UsageError for what the names show. A sequence counts as every name that its pattern
  /// can give.
  FileGuard(const ClipJob& job, const std::vector<PlannedOutput>& outputs);

  /// Throws UsageError if the file is an input. The links among a sequence's files are found in
  /// this way, one at a time, since listing a folder for each job would slow a large sweep.
  void check_not_input(const std::string& path) const;

 private:
  /// A file that exists is its device and inode. One that does not is the name that it would get.
  using Identity = std::variant<std::pair<dev_t, ino_t>, std::string>;

  static std::optional<Identity> identify(const std::string& path, int standard_stream);
  static void check_apart(const PlannedOutput& output, const PlannedOutput& other);

  std::map<Identity, std::string> inputs_;
};

}  // namespace hazegen
