#pragma once

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "cli/json.h"
#include "cli/request.h"

namespace hazegen::cli::preview {

/// Renders to the outputs of the command line, in the background, one clip at a time.
class FinalRender {
 public:
  FinalRender(ClipOutputs outputs, Execution execution)
      : outputs_(std::move(outputs)), execution_(std::move(execution)) {}

  /// If files would be replaced without -y, it asks instead. `agrees` answers the last question,
  /// and covers its files alone. Throws UsageError.
  void start(const Settings& settings, bool agrees);
  /// Also declines a question.
  void cancel();

  Json status() const;

 private:
  void run(const Settings& settings, const ClipOutputs& outputs, const std::stop_token& stop);

  const ClipOutputs outputs_;
  const Execution execution_;

  mutable std::mutex mutex_;
  /// "idle", "asking", "running", "done", "cancelled" or "failed".
  std::string_view state_ = "idle";
  std::string message_;
  std::vector<std::string> notices_;
  Progress progress_;
  std::vector<std::string> asked_about_;
  std::jthread thread_;
};

}  // namespace hazegen::cli::preview
