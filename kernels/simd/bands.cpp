#include "kernels/simd/bands.h"

#include <algorithm>
#include <exception>
#include <mutex>

#include "picture/picture.h"

namespace hazegen {

void for_each_band(const Threads& threads, int rows, const std::function<void(Band)>& work) {
  // Each band sets up its own tables, so a picture is cut only as finely as there are threads.
  constexpr int kShortest = 32;
  constexpr int kTallest = 1200;
  constexpr int kBandsPerThread = 4;
  const bool is_shared = threads.parallel_for && threads.count > 1;
  const int wanted = is_shared ? kBandsPerThread * std::min(threads.count, rows + 1) : 1;
  const int height = round_up(std::clamp((rows + wanted - 1) / wanted, kShortest, kTallest), 2);
  const int bands = (rows + height - 1) / height;
  const auto run = [&](int band) { work({band * height, std::min((band + 1) * height, rows)}); };

  if (!threads.parallel_for || bands < 2) {
    for (int band = 0; band < bands; ++band) run(band);
    return;
  }
  // The host's threads may not be able to pass an exception on.
  std::mutex mutex;
  std::exception_ptr failure;
  threads.parallel_for(bands, [&](int band) {
    try {
      run(band);
    } catch (...) {
      const std::lock_guard lock(mutex);
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hazegen
