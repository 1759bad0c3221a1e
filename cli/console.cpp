#include "cli/console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <system_error>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

bool can_draw_bar() {
  const char* const terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && std::string_view(terminal ? terminal : "") != "dumb";
}

spdlog::logger& logger() {
  static spdlog::logger log = [] {
    spdlog::logger made("hazegen", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern(std::string(can_draw_bar() ? kClearLine : "") + "%v");
    return made;
  }();
  return log;
}

void draw_bar(double fraction, const std::string& status) {
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  // A line that wrapped could not be drawn over.
  const int columns = (window.ws_col > 0 ? window.ws_col : 80) - 1;
  const int width = std::clamp(columns - 55, 5, 40);
  const int filled = static_cast<int>(std::clamp(fraction, 0.0, 1.0) * width);
  const std::string line =
      fmt::format("[{:#<{}}{:.<{}}] {}", "", filled, "", width - filled, status);
  std::fputs((kClearLine + line.substr(0, columns)).c_str(), stderr);
}

std::string clock_time(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string describe_existing(const std::vector<std::string>& files) {
  if (files.size() == 1) return quote(files.front()) + " already exists";
  return fmt::format("{} and {} more already exist", quote(files.front()), files.size() - 1);
}

std::string_view it_or_them(const std::vector<std::string>& files) {
  return files.size() == 1 ? "it" : "them";
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  constexpr std::array kLevels{spdlog::level::err, spdlog::level::info, spdlog::level::debug};
  logger().set_level(kLevels[static_cast<size_t>(verbosity)]);
}

void log_error(std::string_view message) { logger().error("hazegen: " + std::string(message)); }
void log_info(std::string_view message) { logger().info(message); }
void log_detail(std::string_view message) { logger().debug(message); }

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write to stdout: " + std::generic_category().message(errno));
  }
}

std::string overwrite_question(const std::vector<std::string>& files, std::string_view why) {
  return fmt::format("{}{}. Replace {}?", describe_existing(files), why, it_or_them(files));
}

void confirm_overwrite(const std::vector<std::string>& files, std::string_view why) {
  if (files.empty()) return;
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) {
    throw UsageError(
        fmt::format("{}{}; -y replaces {}", describe_existing(files), why, it_or_them(files)));
  }
  std::cerr << overwrite_question(files, why) << " [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  answer = to_lower(trim(answer));
  if (answer != "y" && answer != "yes") throw UsageError("nothing was replaced");
}

ProgressMeter::~ProgressMeter() {
  if (can_draw_bar() && next_report_ != started_) std::fputs(kClearLine, stderr);
}

void ProgressMeter::update(double done, std::int64_t total, std::int64_t frames) {
  using std::chrono::milliseconds;
  const Clock::time_point now = Clock::now();
  if (now < next_report_ || !logger().should_log(spdlog::level::info)) return;
  const bool is_first = next_report_ == started_;
  next_report_ =
      now + milliseconds(can_draw_bar() ? 100 : 2000 + (now - started_) / milliseconds(20));

  std::string status = std::to_string(static_cast<std::int64_t>(done));
  if (total > 0) status += fmt::format("/{}", total);
  status += fmt::format(" {}{}", unit_, status == "1" ? "" : "s");
  const double fraction = total > 0 ? std::min(1.0, done / static_cast<double>(total)) : 0;
  if (!is_first) {  // The first frame's time is mostly start-up.
    const double seconds = std::chrono::duration<double>(now - started_).count();
    status += fmt::format(", {:.1f} fps", static_cast<double>(frames) / seconds);
    if (fraction > 0) status += ", " + clock_time(seconds / fraction - seconds) + " left";
  }
  if (can_draw_bar()) {
    draw_bar(fraction, status);
  } else {
    log_info(status);
  }
}

}  // namespace hazegen::cli
