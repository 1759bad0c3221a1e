// How a sweep knows its own finished files, without reading them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sweep/job_list.h"

namespace hazegen {

/// Some files as they were, in constant memory however many they are.
struct Stamp {
  std::uint64_t digest = 0;  ///< Of each file's size and time of modification; 0 for no files.
  std::int64_t oldest = INT64_MAX;  ///< Those times lie between these two, in nanoseconds.
  std::int64_t newest = -1;

  /// Renaming the file keeps the stamp true. One that does not exist adds nothing.
  void add(const std::string& file);
  /// Whether the file exists, and was last written within the time that these were.
  bool spans(const std::string& file) const;
};

Stamp stamp_files(const std::vector<std::string>& files);

/// Digests all that decides a job's files: the version, the look, the inputs and the outputs'
/// names.
class Fingerprinter {
 public:
  explicit Fingerprinter(const JobList& jobs) : jobs_(jobs) {}

  std::uint64_t of(const SweepJob& job);

 private:
  std::uint64_t of_input(const std::string& name);

  const JobList& jobs_;
  std::map<std::string, std::uint64_t> inputs_;
};

}  // namespace hazegen
