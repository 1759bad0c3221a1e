// Runs programs, as a user's shell would.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace hazegen::test {

struct Outcome {
  int status = 0;  ///< The exit code, or minus the signal that killed it.
  std::string out;
  std::string err;
};

/// A running program, with nothing on stdin. `hazegen` in its PATH is the one that was built.
class Process {
 public:
  Process(const Scratch& folder, std::vector<std::string> command);
  /// Kills it, unless it was waited for.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void send(int signal) const;
  /// What it has written to stderr so far.
  std::string err() const { return streams_.read("err"); }
  Outcome wait();

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

/// Runs `hazegen ARGUMENTS` in the folder.
Outcome run_hazegen(const Scratch& folder, std::vector<std::string> arguments);

/// Runs a script in the folder, under `bash -euo pipefail`.
Outcome run_shell(const Scratch& folder, const std::string& script);

/// Polls until the condition holds, and returns false if a minute passes first.
bool wait_until(const std::function<bool()>& condition);

}  // namespace hazegen::test
