#include "sweep/workers.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <future>
#include <memory>
#include <vector>

namespace hazegen {

void run_workers(int workers, int cores, const std::function<void()>& work) {
  if (workers == 0) return;
  // The limit counts the calling thread, which only waits.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, cores + 1);
  tbb::task_arena arena(workers, 0);
  // Futures and not a task_group, whose cancellation would cut the other workers' clips short.
  std::vector<std::future<void>> results;
  for (int i = 0; i < workers; ++i) {
    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    results.push_back(task->get_future());
    arena.enqueue([task] { (*task)(); });
  }
  for (const std::future<void>& result : results) result.wait();
  for (std::future<void>& result : results) result.get();
}

}  // namespace hazegen
