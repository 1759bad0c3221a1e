// What is left to do of a sweep, and what the manifest says of each job.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/sweep/job_list.h"
#include "cli/sweep/manifest.h"
#include "cli/sweep/stamps.h"

namespace hazegen::cli {

struct Task {
  std::int64_t index = 0;
  std::uint64_t fingerprint = 0;
  Stamp stamp;            ///< Of what an earlier run of this very job left.
  bool replaces = false;  ///< Whether any of its files exist.
};

struct Plan {
  std::vector<Task> tasks;
  std::int64_t finished = 0;
  /// New entries for finished jobs: one was killed just as its files took their names, or it has
  /// another place in this sweep than in the last.
  std::vector<Json> corrections;
  /// Files in the way that the same job did not make.
  std::vector<std::string> foreign_files;
};

Plan make_plan(const JobList& jobs, const Shard& shard, const Manifest& manifest);

/// A job's entry in the manifest, with the status "pending".
Json manifest_entry(const JobList& jobs, const SweepJob& job, const Task& task);

}  // namespace hazegen::cli
