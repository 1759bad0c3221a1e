#include "clip/machine_limits.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

namespace hazegen {
namespace {

namespace fs = std::filesystem;

/// Version 1 has a hierarchy for each list of controllers. Version 2 has one, with an empty list.
bool has_controller(const std::string& list, const std::string& controller) {
  return (',' + list + ',').find(',' + controller + ',') != std::string::npos;
}

/// mountinfo writes a space or a backslash as a backslash and three octal digits.
fs::path mount_path(std::string text) {
  for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at) {
    text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), {}, 8)));
  }
  return text;
}

/// The process's group in the hierarchy with this controller, or in version 2's for "".
fs::path own_group(const fs::path& root, const std::string& controller) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, list, group; std::getline(lines, id, ':') &&
                                    std::getline(lines, list, ':') && std::getline(lines, group);) {
    if (has_controller(list, controller)) return group;
  }
  return {};
}

/// The folders of the process's group and of those above it, as far up as they are mounted.
std::vector<fs::path> group_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const size_t separator = line.find(" - cgroup");
    if (separator == std::string::npos) continue;
    std::string unused;
    std::string top;
    std::string mount_point;
    std::string type;
    std::string options;
    std::istringstream(line) >> unused >> unused >> unused >> top >> mount_point;
    std::istringstream(line.substr(separator)) >> unused >> type >> unused >> options;
    if (type == "cgroup" && !has_controller(options, controller)) continue;

    // A container may have only its own part of the hierarchy mounted.
    const fs::path below =
        own_group(root, type == "cgroup" ? controller : "").lexically_relative(mount_path(top));
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(root / mount_path(mount_point).relative_path());
    for (const fs::path& name : below) {
      if (name != ".") folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

/// Nothing for a missing file, and for "max" and -1, which mean that there is no limit.
std::optional<std::int64_t> number_in(const fs::path& file, int place = 0) {
  std::ifstream words(file);
  std::int64_t number = -1;
  for (int i = 0; i <= place; ++i) words >> number;
  return words && number >= 0 ? std::optional(number) : std::nullopt;
}

/// From a file with a name and a number at the start of each line.
std::optional<std::int64_t> number_named(const fs::path& file, const std::string& name) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(name + ' ')) return std::strtoll(&line[name.size()], {}, 10);
  }
  return {};
}

struct MemoryFiles {
  const char* limit;
  const char* usage;
  const char* statistics_prefix;  ///< Of the counts that include the groups below.
};

constexpr MemoryFiles kMemoryFiles[] = {
    {"memory.max", "memory.current", ""},
    {"memory.high", "memory.current", ""},
    {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
};

/// Cached files count as used, but the kernel drops them on demand.
std::int64_t memory_held(const fs::path& group, const MemoryFiles& files) {
  std::int64_t held = number_in(group / files.usage).value_or(0);
  for (const std::string cache : {"active_file", "inactive_file"}) {
    held -= number_named(group / "memory.stat", files.statistics_prefix + cache).value_or(0);
  }
  return std::max<std::int64_t>(held, 0);
}

}  // namespace

MachineLimits::MachineLimits(fs::path root)
    : root_(std::move(root)),
      cpu_groups_(group_folders(root_, "cpu")),
      memory_groups_(group_folders(root_, "memory")) {}

std::optional<int> MachineLimits::cpu_quota() const {
  std::optional<int> least;
  const auto consider = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
    if (!quota || !period || *period == 0) return;
    const std::int64_t cores = (*quota - 1) / *period + 1;
    least = static_cast<int>(std::clamp<std::int64_t>(cores, 1, least.value_or(INT32_MAX)));
  };
  for (const fs::path& group : cpu_groups_) {
    consider(number_in(group / "cpu.max"), number_in(group / "cpu.max", 1));
    consider(number_in(group / "cpu.cfs_quota_us"), number_in(group / "cpu.cfs_period_us"));
  }
  return least;
}

std::int64_t MachineLimits::free_memory() const {
  const auto kibibytes = number_named(root_ / "proc/meminfo", "MemAvailable:");
  std::int64_t least = kibibytes ? *kibibytes * 1024 : INT64_MAX;
  for (const fs::path& group : memory_groups_) {
    for (const MemoryFiles& files : kMemoryFiles) {
      const auto limit = number_in(group / files.limit);
      // Version 1 writes no limit as a huge one, and its statistics are slow to read.
      if (limit && *limit < INT64_MAX / 2)
        least = std::min(least, *limit - memory_held(group, files));
    }
  }
  return std::max<std::int64_t>(least, 0);
}

}  // namespace hazegen
