#include "clip/machine_limits.h"

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr std::int64_t kMebibyte = 1 << 20;

void mount_version_2(const Scratch& root, const std::string& group) {
  root.write("proc/self/cgroup", "0::" + group + '\n');
  root.write("proc/self/mountinfo",
             "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
             "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
}

/// As Docker does it: only the container's own group is mounted.
void mount_version_1(const Scratch& root) {
  root.write("proc/self/cgroup",
             "5:cpuset:/other\n4:memory:/docker/a b/step\n3:cpu,cpuacct:/docker/a b/step\n0::/\n");
  root.write("proc/self/mountinfo",
             "31 22 0:27 / /cg/cpuset ro - cgroup cgroup rw,cpuset\n"
             "32 22 0:28 /docker/a\\040b /cg/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n"
             "33 22 0:29 /docker/a\\040b /cg/memory ro master:9 - cgroup cgroup rw,memory\n"
             "34 22 0:30 / /cg/unified ro - cgroup2 cgroup2 rw\n");
}

}  // namespace

TEST_CASE("with no files to say otherwise there is no limit") {
  const Scratch root;
  CHECK(!MachineLimits(root.path()).cpu_quota());
  CHECK(MachineLimits(root.path()).free_memory() == INT64_MAX);
}

TEST_CASE("a container's quota is rounded up to whole cores") {
  const Scratch root;
  mount_version_2(root, "/");
  const auto cores_for = [&](const std::string& text) {
    root.write("sys/fs/cgroup/cpu.max", text);
    return MachineLimits(root.path()).cpu_quota().value_or(0);
  };
  CHECK(cores_for("max 100000\n") == 0);
  CHECK(cores_for("200000 100000\n") == 2);
  CHECK(cores_for("125000 50000\n") == 3);
  CHECK(cores_for("1000 100000\n") == 1);
  CHECK(cores_for("1000 0\n") == 0);
  CHECK(cores_for("") == 0);
}

TEST_CASE("the tightest of nested groups counts") {
  const Scratch root;
  mount_version_2(root, "/pods/pod:1/job");
  root.write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/pods/pod:1/cpu.max", "300000 100000\n");
  root.write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/pods/other/cpu.max", "100000 100000\n");
  const MachineLimits limits(root.path());
  CHECK(limits.cpu_quota() == 3);

  root.write("proc/meminfo", "MemFree:  1024 kB\nMemAvailable:    819200 kB\n");
  root.write("sys/fs/cgroup/pods/pod:1/job/memory.max", "max\n");
  CHECK(limits.free_memory() == 800 * kMebibyte);
  root.write("sys/fs/cgroup/pods/memory.max", "1000\n");
  root.write("sys/fs/cgroup/pods/memory.current", "900\n");
  root.write("sys/fs/cgroup/pods/memory.stat", "file 750\ninactive_file 500\nactive_file 100\n");
  CHECK(limits.free_memory() == 700);
  root.write("sys/fs/cgroup/pods/memory.high", "200\n");
  CHECK(limits.free_memory() == 0);
}

TEST_CASE("version 1 has a hierarchy for each controller") {
  const Scratch root;
  mount_version_1(root);
  for (const std::string group : {"cpuset/other", "cpu,cpuacct", "cpu,cpuacct/step"}) {
    root.write("cg/" + group + "/cpu.cfs_period_us", "100000\n");
    root.write("cg/" + group + "/cpu.cfs_quota_us", group == "cpuset/other" ? "1000\n" : "-1\n");
  }
  const MachineLimits limits(root.path());
  CHECK(!limits.cpu_quota());
  root.write("cg/cpu,cpuacct/cpu.cfs_quota_us", "400000\n");
  CHECK(limits.cpu_quota() == 4);
  root.write("cg/cpu,cpuacct/step/cpu.cfs_quota_us", "150000\n");
  CHECK(limits.cpu_quota() == 2);

  root.write("cg/memory/step/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("cg/memory/memory.limit_in_bytes", "1000\n");
  root.write("cg/memory/memory.usage_in_bytes", "600\n");
  root.write("cg/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n");
  CHECK(limits.free_memory() == 600);
}

TEST_CASE("a mount that does not hold the process's group says nothing of it") {
  const Scratch root;
  mount_version_2(root, "/../elsewhere");
  root.write("sys/fs/cgroup/cpu.max", "100000 100000\n");
  CHECK(!MachineLimits(root.path()).cpu_quota());
}

}  // namespace hazegen::test
