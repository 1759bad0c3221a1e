// All that the program says: data on stdout; messages, questions and progress on stderr.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen::cli {

enum class Verbosity { kQuiet, kNormal, kVerbose };

void set_verbosity(Verbosity verbosity);

/// Each writes one line, from any thread. An error is shown even when quiet.
void log_error(std::string_view message);
void log_info(std::string_view message);
void log_detail(std::string_view message);

/// Writes to stdout. Throws Error.
void print(std::string_view text);

/// "'a.mp4' already exists. Replace it?", for at least one file. `why` ends the first sentence.
std::string overwrite_question(const std::vector<std::string>& files, std::string_view why = "");

/// Asks on a terminal whether the files may be replaced. Throws UsageError unless they may.
void confirm_overwrite(const std::vector<std::string>& files, std::string_view why = "");

/// A bar on a terminal, and a plain line now and then in a log.
class ProgressMeter {
 public:
  /// `unit` is what `update` counts: "frame" or "job".
  explicit ProgressMeter(std::string_view unit) : unit_(unit) {}
  ~ProgressMeter();

  /// A `total` of 0 is unknown. One thread at a time.
  void update(double done, std::int64_t total, std::int64_t frames);

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view unit_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_report_ = started_;
};

}  // namespace hazegen::cli
