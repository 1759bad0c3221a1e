// What the tests of sweeps share.
#pragma once

#include <string>

#include "cli/json.h"
#include "tests/support/checks.h"

namespace hazegen::test {

/// Three small frames.
inline const std::string kTinyClip = " --preset classic-blue --size 64x36 --duration 0.1 ";
inline const std::string kTinySweep = "hazegen sweep" + kTinyClip;

inline cli::Json manifest_jobs(const Scratch& folder, const std::string& inner = "out") {
  return cli::Json::parse(folder.read(inner + "/manifest.json")).at("jobs");
}

/// A line for each decoded frame. The files themselves may differ, as x264 notes its thread count.
inline std::string frame_digests(const Scratch& folder, const std::string& clip) {
  return shell_output(folder, "ffmpeg -v error -i '" + clip + "' -f framemd5 - | grep -v '^#'");
}

inline int count_with_status(const cli::Json& jobs, const std::string& status) {
  int count = 0;
  for (const cli::Json& job : jobs) count += job.at("status") == status ? 1 : 0;
  return count;
}

}  // namespace hazegen::test
