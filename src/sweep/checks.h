// What a sweep refuses before its first job starts.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "clip/clip_job.h"
#include "sweep/job_list.h"

namespace hazegen {

/// Existing files, each known by any link or spelling.
class FileSet {
 public:
  void add(const std::string& file);
  /// The name by which the file was added, or null.
  const std::string* find(const std::string& file) const;

 private:
  std::map<std::pair<dev_t, ino_t>, std::string> names_;
};

/// Returns the files that the jobs read. Throws UsageError for a job that would be refused, an
/// input that does not exist, two jobs that share a file, or one that would replace what another
/// reads.
FileSet check_jobs(const JobList& jobs);

/// As existing_outputs, but none for a job whose input is unreadable, which fails by itself.
std::vector<std::string> files_in_the_way(const ClipJob& job);

}  // namespace hazegen
