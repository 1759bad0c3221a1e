#pragma once

#include <optional>

#include "sweep/checks.h"
#include "sweep/plan.h"

namespace hazegen {

/// What the tasks of one sweep share.
struct SweepContext {
  const JobList& jobs;
  const FileSet& inputs;
  Manifest& manifest;
};

/// Neither member is set for a job that another sweep has finished since the plan was made.
struct TaskResult {
  std::optional<ClipReport> report;
  std::optional<std::string> error;
};

/// Renders one job, and keeps its entry in the manifest true at every moment. The caller holds the
/// job's lock. Throws Cancelled, or Error if the manifest cannot be written.
TaskResult run_task(const SweepContext& context, const SweepJob& job, Task task, int threads,
                    ClipControl control);

}  // namespace hazegen
