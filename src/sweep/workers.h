// How a sweep's jobs share the cores.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace hazegen {

/// Runs `work` on this many of the `cores` threads that also render frames, so that a thread whose
/// work has returned helps the clips that remain. Waits for all, and rethrows what one threw.
void run_workers(int workers, int cores, const std::function<void()>& work);

/// The most threads that a job may use, given how many jobs have yet to start, itself included.
/// The last jobs leave room for the threads that run out of work, though not for all of them, since
/// a job's memory grows with its threads.
inline int threads_for_job(std::int64_t jobs_left, int cores) {
  constexpr int kSpareThreads = 3;
  if (jobs_left > cores) return 1;
  return std::min(cores, cores / static_cast<int>(jobs_left) + kSpareThreads);
}

}  // namespace hazegen
