#include "sweep/memory_budget.h"

#include <algorithm>

namespace hazegen {

MemoryBudget::MemoryBudget(MachineLimits limits)
    : limits_(std::move(limits)), total_(limits_.free_memory()) {}

std::int64_t MemoryBudget::room_for(std::int64_t bytes) const {
  return std::max<std::int64_t>(total_ / std::max<std::int64_t>(bytes, 1), 1);
}

bool MemoryBudget::try_reserve(std::int64_t bytes) {
  // Asking again notices other programs, and jobs that outgrow their estimates.
  if (jobs_ > 0 && (bytes > total_ - reserved_ || bytes > limits_.free_memory())) return false;
  ++jobs_;
  reserved_ += bytes;
  return true;
}

void MemoryBudget::release(std::int64_t bytes) {
  --jobs_;
  reserved_ -= bytes;
}

}  // namespace hazegen
