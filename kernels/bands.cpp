#include "kernels/bands.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "core/picture.h"

namespace hazegen {

namespace {

/// Counts the pictures that are being worked on.
class Busy {
 public:
  Busy() : share_(++count()) {}
  ~Busy() { --count(); }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;

  int threads_each() const { return tbb::this_task_arena::max_concurrency() / share_; }

 private:
  static std::atomic<int>& count() {
    static std::atomic<int> pictures = 0;
    return pictures;
  }

  int share_;
};

}  // namespace

void for_each_band(int rows, const std::function<void(Band)>& work) {
  // Each band sets up its own tables, so a picture is cut only as finely as there are threads to
  // spare. In a clip, most have a frame of their own.
  constexpr int kShortest = 32;
  constexpr int kTallest = 1200;
  const Busy busy;
  const int bands = busy.threads_each() > 1 ? 4 * busy.threads_each() : 1;
  const int height = round_up(std::clamp((rows + bands - 1) / bands, kShortest, kTallest), 2);
  // Isolation keeps a thread that waits here from starting on another frame.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0, rows, height, [&](int first) {
      work({first, std::min(first + height, rows)});
    });
  });
}

}  // namespace hazegen
