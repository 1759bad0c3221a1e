#include "cli/preview/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "cli/console.h"

namespace hazegen::cli::preview {
namespace {

/// Whether xdg-open ran and succeeded. The browser that it starts gets none of this program's
/// streams, blocked signals or Ctrl+C.
bool run_xdg_open(std::string address) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);

  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

void open_in_browser(std::string address) {
  // xdg-open may last as long as the browser.
  std::thread([address = std::move(address)] {
    if (!run_xdg_open(address)) log_info("xdg-open could not start a browser; open it yourself");
  }).detach();
}

}  // namespace hazegen::cli::preview
