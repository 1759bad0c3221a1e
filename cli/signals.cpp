#include "cli/signals.h"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace hazegen::cli {
namespace {

// The request itself removes the temporary files, so an encoder that is still busy can be left.
constexpr std::chrono::milliseconds kTimeToUnwind{500};

std::stop_source& interruption_source() {
  static std::stop_source source;
  return source;
}

}  // namespace

void watch_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup ignores it.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  // A thread, since a handler could not run the stop token's callbacks.
  std::thread([signals, source = interruption_source()]() mutable {
    int received = 0;
    sigwait(&signals, &received);
    source.request_stop();
    std::this_thread::sleep_for(kTimeToUnwind);
    std::_Exit(kExitInterrupted);
  }).detach();
}

std::stop_token interruption() { return interruption_source().get_token(); }

}  // namespace hazegen::cli
