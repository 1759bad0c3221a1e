#include "kernels/bands.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "core/picture.h"

namespace hazegen {

void for_each_band(int rows, const std::function<void(Band)>& work) {
  // Each band sets up its own tables, so short ones waste time and tall ones waste memory.
  constexpr int kShortest = 32;
  constexpr int kTallest = 256;
  const int even_share = rows / (3 * tbb::this_task_arena::max_concurrency());
  const int height = round_up(std::clamp(even_share, kShortest, kTallest), 2);
  // Isolation keeps a thread that waits here from starting on another frame.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0, rows, height, [&](int first) {
      work({first, std::min(first + height, rows)});
    });
  });
}

}  // namespace hazegen
