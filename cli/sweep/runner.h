#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <span>
#include <stop_token>
#include <string>

#include "cli/console.h"
#include "cli/sweep/plan.h"

namespace hazegen::cli {

/// Renders tasks side by side, one to a core, since whole clips share cores better than frames do.
class SweepRunner {
 public:
  SweepRunner(const JobList& jobs, std::span<const Task> tasks, Manifest& manifest,
              std::stop_token stop)
      : jobs_(jobs), tasks_(tasks), manifest_(manifest), stop_(std::move(stop)) {}

  /// Returns how many failed. Throws Cancelled, or Error if the manifest cannot be written.
  std::int64_t run();

 private:
  void work(int cores);
  void run_task(Task task, int threads);
  void advance(double jobs, std::int64_t frames);
  void notify_once(const std::string& notice);

  const JobList& jobs_;
  std::span<const Task> tasks_;
  Manifest& manifest_;
  std::stop_token stop_;
  std::atomic<size_t> next_task_ = 0;
  std::atomic<std::int64_t> failures_ = 0;

  std::mutex mutex_;  ///< Guards the rest.
  ProgressMeter meter_{"job"};
  double jobs_done_ = 0;
  std::int64_t frames_done_ = 0;
  std::set<std::string> notices_;
};

}  // namespace hazegen::cli
