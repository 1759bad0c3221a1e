// What is left to do of a sweep.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "sweep/entry.h"
#include "sweep/manifest.h"

namespace hazegen {

/// A job that is not finished, and what was on the disk when that was found.
struct Task {
  std::int64_t index = 0;
  std::uint64_t fingerprint = 0;
  Receipt earlier;
  std::uint64_t digest_of_files = 0;     ///< Of those in its way.
  std::vector<std::string> replaceable;  ///< Empty with `overwrite`, which needs none.
};

struct Plan {
  std::deque<Task> tasks;
  std::int64_t finished = 0;
  /// Files in the way that the same job did not make. Empty with `overwrite`.
  std::vector<std::string> foreign_files;
};

/// Also proposes to the manifest the entry that each job of the shard should now have.
Plan make_plan(const JobList& jobs, Manifest& manifest);

/// The existing files that a job would replace.
struct JobFiles {
  std::vector<std::string> own;  ///< Written by this very job, and unchanged since.
  std::vector<std::string> foreign;
  bool are_finished = false;  ///< Whether `own` is all that it wrote.
};

JobFiles classify_files(const SweepJob& job, const Task& task,
                        const std::vector<std::string>& in_the_way);

}  // namespace hazegen
