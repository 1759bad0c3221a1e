// How much CPU time and memory Linux lets this process have.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace hazegen {

/// Reads cgroups of version 1 and 2, through which containers, systemd and Slurm set their limits.
/// A limit on any group above the process's own counts too.
class MachineLimits {
 public:
  /// `root` holds `proc` and the mounted cgroups.
  explicit MachineLimits(std::filesystem::path root = "/");

  /// The CPU quota in cores, rounded up. Nothing if there is none.
  std::optional<int> cpu_quota() const;
  /// The bytes that the process can still take without being killed, throttled or swapped out.
  /// The largest value if nothing says.
  std::int64_t free_memory() const;

 private:
  std::filesystem::path root_;
  std::vector<std::filesystem::path> cpu_groups_;
  std::vector<std::filesystem::path> memory_groups_;
};

}  // namespace hazegen
