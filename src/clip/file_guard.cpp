#include "clip/file_guard.h"

#include <sys/stat.h>
#include <unistd.h>

#include "files/output_files.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// The output's name, or for a sequence one name for each length that its numbers can have.
std::vector<std::string> sample_names(const OutputFormat& format) {
  if (!format.pattern) return {format.path};
  std::vector<std::string> names;
  for (std::int64_t n = 1; n <= 1'000'000'000; n *= 10) names.push_back(format.pattern->path_of(n));
  return names;
}

/// The sequence's name for the file, if it has one.
std::optional<std::string> name_in_sequence(const std::string& path, const OutputFormat& sequence) {
  if (!sequence.pattern) return {};
  const auto number = sequence.pattern->number_in(path);
  return number ? std::optional(sequence.pattern->path_of(*number)) : std::nullopt;
}

}  // namespace

// Nothing for a device such as /dev/null, which any number of outputs may share.
std::optional<FileGuard::Identity> FileGuard::identify(const std::string& path,
                                                       int standard_stream) {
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

FileGuard::FileGuard(const ClipJob& job, const std::vector<PlannedOutput>& outputs) {
  for (const auto& paths : {input_files(job), job.settings.preset_files()}) {
    for (const std::string& path : paths) {
      if (const auto identity = identify(path, STDIN_FILENO)) inputs_.emplace(*identity, path);
      for (const PlannedOutput& output : outputs) {
        if (const auto name = name_in_sequence(path, output.format)) check_not_input(*name);
      }
    }
  }
  for (const PlannedOutput& output : outputs) {
    if (!output.format.pattern) check_not_input(output.format.path);
    for (const PlannedOutput& other : outputs) {
      if (&other != &output) check_apart(output, other);
    }
  }
}

void FileGuard::check_apart(const PlannedOutput& output, const PlannedOutput& other) {
  if (output.format.pattern && !other.format.pattern) return;  // Checked the other way round.
  for (const std::string& name : sample_names(output.format)) {
    const auto rival =
        other.format.pattern ? name_in_sequence(name, other.format) : other.format.path;
    if (!rival) continue;
    const auto identity = identify(name, STDOUT_FILENO);
    if (identity && identity == identify(*rival, STDOUT_FILENO)) {
      throw UsageError(output.flag + " " + quote(name) + " is the same file as one of " +
                       other.flag);
    }
  }
}

void FileGuard::check_not_input(const std::string& path) const {
  const auto identity = inputs_.empty() ? std::nullopt : identify(path, STDOUT_FILENO);
  const auto input = identity ? inputs_.find(*identity) : inputs_.end();
  if (input == inputs_.end()) return;
  throw UsageError("the output " + quote(path) + " is the same file as the input " +
                   quote(input->second) + ", which is never replaced");
}

}  // namespace hazegen
