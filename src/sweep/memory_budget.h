#pragma once

#include <cstdint>

#include "clip/machine_limits.h"

namespace hazegen {

/// Shares the memory that was free when a sweep began among the jobs that run at once.
class MemoryBudget {
 public:
  explicit MemoryBudget(MachineLimits limits);

  /// How many jobs of this size fit, and at least one. Any thread may ask at any time.
  std::int64_t room_for(std::int64_t bytes) const;

  /// A job that would run alone is never refused, since the estimates err upwards.
  bool try_reserve(std::int64_t bytes);
  void release(std::int64_t bytes);

 private:
  MachineLimits limits_;
  std::int64_t total_;
  std::int64_t reserved_ = 0;
  int jobs_ = 0;
};

}  // namespace hazegen
