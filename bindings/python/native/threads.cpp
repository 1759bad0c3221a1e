#include "bindings/python/native/threads.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace hazegen::python {

Threads short_lived_threads(int count) {
  if (count == 1) return {};
  return {count, [count](int tasks, const std::function<void(int)>& task) {
            std::atomic<int> next = 0;
            const auto work = [&] {
              for (int number = next++; number < tasks; number = next++) task(number);
            };
            std::vector<std::jthread> others(std::clamp(tasks, 1, count) - 1);
            for (std::jthread& thread : others) thread = std::jthread(work);
            work();
          }};
}

ReleasedGil::~ReleasedGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // Python is exiting, and ends this thread by unwinding its stack, which would release Python's
    // objects without the GIL. Wait for the exit instead, as Python 3.14 itself does.
    while (true) pause();
  }
}

}  // namespace hazegen::python
