// How a sweep's jobs share the cores.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace hazegen {

/// Runs the same work on one more thread.
using AddWorker = std::function<void()>;

/// Runs `work` on one of the `cores` threads that also render frames, so that a thread with no work
/// helps the clips that others have. Waits for it and for those added, and rethrows what one threw.
void run_workers(int cores, const std::function<void(const AddWorker&)>& work);

/// The most threads that a job may use, given how many jobs have yet to start, itself included.
/// The last jobs leave room for the threads that run out of work, though not for all of them, since
/// a job's memory grows with its threads.
inline int threads_for_job(std::int64_t jobs_left, int cores) {
  constexpr int kSpareThreads = 3;
  if (jobs_left > cores) return 1;
  return std::min(cores, cores / static_cast<int>(jobs_left) + kSpareThreads);
}

}  // namespace hazegen
