#include "sweep/workers.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <future>
#include <memory>
#include <mutex>
#include <vector>

namespace hazegen {

void run_workers(int cores, const std::function<void(const AddWorker&)>& work) {
  // The limit counts the calling thread, which only waits.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, cores + 1);
  tbb::task_arena arena(cores, 0);
  // Futures and not a task_group, whose cancellation would cut the other workers' clips short.
  std::mutex mutex;
  std::vector<std::future<void>> results;
  const AddWorker add_worker = [&] {
    const auto task = std::make_shared<std::packaged_task<void()>>([&] { work(add_worker); });
    const std::lock_guard lock(mutex);
    results.push_back(task->get_future());
    arena.enqueue([task] { (*task)(); });
  };
  add_worker();

  std::exception_ptr failure;
  for (std::unique_lock lock(mutex); !results.empty(); lock.lock()) {
    std::future<void> result = std::move(results.back());
    results.pop_back();
    lock.unlock();
    try {
      result.get();
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hazegen
