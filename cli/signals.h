#pragma once

#include <stop_token>

namespace hazegen::cli {

inline constexpr int kExitInterrupted = 130;

/// Call before any thread starts. SIGINT, SIGTERM and SIGHUP then stop `interruption()`, and end
/// the program soon after if it has not ended itself. A closed pipe or a limit on file size
/// becomes a failed write.
void watch_signals();

std::stop_token interruption();

}  // namespace hazegen::cli
