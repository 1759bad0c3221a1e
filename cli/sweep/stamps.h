// How a sweep knows its own finished files, without reading them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clip/clip_job.h"

namespace hazegen::cli {

/// The files that a job wrote, in constant room however long its sequences are.
struct Stamp {
  std::uint64_t digest = 0;  ///< Of each file's size and time of modification.
  std::int64_t oldest = 0;   ///< Those times lie between these two, in nanoseconds.
  std::int64_t newest = -1;
};

/// Renaming the files keeps their stamp true.
Stamp stamp_files(const std::vector<StagedFile>& files);

struct Comparison {
  bool complete = false;             ///< Whether every stamped file is there, unchanged.
  std::vector<std::string> foreign;  ///< Files that something else wrote or changed.
};

Comparison compare_with_stamp(const std::vector<std::string>& files, const Stamp& stamp);

/// Digests all that decides a job's files: the version, the look, the inputs and the outputs'
/// names.
class Fingerprinter {
 public:
  /// Names count from `folder`, so that a sweep resumes from any working folder.
  explicit Fingerprinter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::uint64_t of(const ClipJob& job);

 private:
  std::uint64_t of_input(const std::string& name);

  std::filesystem::path folder_;
  std::map<std::string, std::uint64_t> inputs_;
};

/// A file's name as seen from a folder.
std::string name_from(const std::filesystem::path& folder, const std::string& file);

}  // namespace hazegen::cli
