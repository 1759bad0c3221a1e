#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <set>
#include <string>

#include "sweep/memory_budget.h"
#include "sweep/task_run.h"
#include "sweep/workers.h"

namespace hazegen {

/// Renders tasks side by side, one to a core, since whole clips share cores better than frames do.
/// Where memory holds fewer, each gets more threads. A job that another sweep is running is put
/// off, so two equal sweeps share the work.
class SweepRunner {
 public:
  SweepRunner(const SweepContext& context, std::deque<Task> tasks, const SweepControl& control,
              MachineLimits limits = MachineLimits());

  /// Counts what became of the tasks. Throws Cancelled, or Error if the manifest cannot be written.
  SweepReport run();

 private:
  /// Runs jobs until none is left, or the next does not fit beside those that others are running.
  void work(const AddWorker& add_worker);
  /// False if another sweep holds the job.
  bool try_task(const SweepJob& job, const Task& task, int threads);
  void advance(double jobs, std::int64_t frames);
  void notify_once(const std::string& notice);
  void count(const SweepJob& job, const TaskResult& result);

  SweepContext context_;
  const SweepControl& control_;
  int cores_;

  std::mutex mutex_;  ///< Guards the rest, and makes the callbacks run one at a time.
  std::deque<Task> waiting_;
  MemoryBudget memory_;
  int workers_ = 1;
  SweepProgress progress_;
  SweepReport report_;
  std::set<std::string> notices_;
};

}  // namespace hazegen
