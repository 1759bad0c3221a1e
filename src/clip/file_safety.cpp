#include "clip/file_safety.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <variant>

#include "core/text.h"
#include "hazegen/error.h"
#include "media/output_files.h"

namespace hazegen {
namespace {

/// A file that exists is its device and inode. One that does not is the name that it would get.
using FileIdentity = std::variant<std::pair<dev_t, ino_t>, std::string>;

/// Nothing for a device such as /dev/null, which any number of outputs may share.
std::optional<FileIdentity> identify(const std::string& path, int standard_stream) {
  struct stat status {};
  if (path == kStandardStream) {
    const bool is_file = fstat(standard_stream, &status) == 0 && S_ISREG(status.st_mode);
    if (!is_file) return "descriptor " + std::to_string(standard_stream);
  } else if (stat(path.c_str(), &status) != 0) {
    if (standard_stream == STDIN_FILENO) return {};
    const std::string destination = destination_of(path);
    if (stat(destination.c_str(), &status) != 0) return destination;
  }
  if (S_ISCHR(status.st_mode)) return {};
  return std::pair(status.st_dev, status.st_ino);
}

/// The pattern in the folder that it will be written to, which "missing/../%d.png" hides.
FilePattern resolved_pattern(const OutputFormat& format) {
  const std::filesystem::path path(format.path);
  return FilePattern::parse(destination_of(path.parent_path() / ".") / path.filename()).value();
}

/// The names that exist, and for a sequence one name of each length that the numbers can have.
std::vector<std::string> names_to_compare(const OutputFormat& format, bool with_samples) {
  if (!format.pattern) return {format.path};
  const FilePattern pattern = resolved_pattern(format);
  std::vector<std::int64_t> numbers = pattern.existing_numbers();
  for (std::int64_t n = 1; with_samples && n <= 1'000'000'000; n *= 10) numbers.push_back(n);
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  std::vector<std::string> names;
  names.reserve(numbers.size());
  for (const std::int64_t number : numbers) names.push_back(pattern.path_of(number));
  return names;
}

bool is_in_sequence(const std::string& path, const OutputFormat& sequence) {
  if (!sequence.pattern || is_stream(path)) return false;
  const std::filesystem::path destination = destination_of(path);
  const auto number = sequence.pattern->number_of(destination.filename().native());
  return number && destination_of(sequence.pattern->path_of(*number)) == destination;
}

[[noreturn]] void refuse_output(const PlannedOutput& output, const std::string& name,
                                const std::string& other) {
  throw UsageError(std::string(output.flag) + " " + quote(name) + " is the same file as " + other);
}

}  // namespace

void check_files_are_distinct(const ClipJob& job, const std::vector<PlannedOutput>& outputs) {
  std::map<FileIdentity, std::string> taken;
  for (const auto& paths : {input_files(job), job.protected_files}) {
    for (const std::string& path : paths) {
      const auto identity = identify(path, STDIN_FILENO);
      if (identity)
        taken.emplace(*identity, "the input " + quote(path) + ", which is never replaced");
    }
  }
  for (const PlannedOutput& output : outputs) {
    for (const std::string& name : names_to_compare(output.format, outputs.size() > 1)) {
      const auto identity = identify(name, STDOUT_FILENO);
      if (!identity) continue;
      const auto [holder, is_free] = taken.emplace(*identity, "one of " + std::string(output.flag));
      if (!is_free) refuse_output(output, name, holder->second);
    }
    for (const PlannedOutput& other : outputs) {
      if (!output.format.pattern && is_in_sequence(output.format.path, other.format)) {
        refuse_output(output, output.format.path, "one of " + std::string(other.flag));
      }
    }
  }
}

}  // namespace hazegen
