#include "clip/pipeline.h"

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>

#include "clip/machine_limits.h"
#include "hazegen/error.h"

namespace hazegen {

int usable_threads(int requested) {
  // oneTBB follows the affinity mask. Debian 12's knows no quota, and newer ones miss a parent's.
  static const int quota = MachineLimits().cpu_quota().value_or(INT32_MAX);
  const int cores = std::min(tbb::info::default_concurrency(), quota);
  return requested > 0 ? std::min(requested, cores) : cores;
}

size_t frames_in_flight(Size size, int threads) {
  constexpr std::int64_t kPixelsInFlight = 40'000'000;
  if (threads == 1) return 1;
  return std::clamp<std::int64_t>(kPixelsInFlight / size.area(), 2, threads + 2);
}

void run_pipeline(const Stages& stages, size_t slots, int threads, std::stop_source& abort) {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& stage) {
    try {
      if (!abort.stop_requested()) stage();
    } catch (...) {
      // Only the first request succeeds, so what follows from a failure never hides it.
      if (abort.request_stop()) failure = std::current_exception();
    }
  };

  size_t items = 0;
  const auto read = [&](tbb::flow_control& flow) {
    const size_t slot = items++ % slots;
    bool has_item = false;
    attempt([&] { has_item = stages.read(slot); });
    if (!has_item) flow.stop();
    return slot;
  };
  const auto process = [&](size_t slot) {
    // Isolated, or a thread that waits inside one item could take on a stage that blocks.
    attempt([&] { tbb::this_task_arena::isolate([&] { stages.process(slot); }); });
    return slot;
  };
  const auto write = [&](size_t slot) { attempt([&] { stages.write(slot); }); };

  using enum tbb::filter_mode;
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(slots, tbb::make_filter<void, size_t>(serial_in_order, read) &
                                      tbb::make_filter<size_t, size_t>(parallel, process) &
                                      tbb::make_filter<size_t, void>(serial_in_order, write));
  });
  if (failure) std::rethrow_exception(failure);
  if (abort.stop_requested()) throw Cancelled();
}

}  // namespace hazegen
