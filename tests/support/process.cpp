#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <utility>

namespace hazegen::test {

Process::Process(const Scratch& folder, std::vector<std::string> command) {
  const std::string path = std::string("PATH=" HAZEGEN_PROGRAM_DIR ":") + std::getenv("PATH");
  // libvips sets VIPSHOME in this process, and the vips program may be of another installation.
  command.insert(command.begin(),
                 {"env", "-u", "VIPSHOME", "-C", folder.path().string(), "--default-signal", path});
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  const std::string out = streams_.write("out", "");
  const std::string err = streams_.write("err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_APPEND, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_APPEND, 0);
  const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  send(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const {
  if (id_ != 0) kill(id_, signal);
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams_.read("out"), err()};
}

Outcome run_hazegen(const Scratch& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "hazegen");
  return Process(folder, std::move(arguments)).wait();
}

Outcome run_shell(const Scratch& folder, const std::string& script) {
  return Process(folder, {"bash", "-euo", "pipefail", "-c", script}).wait();
}

bool wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace hazegen::test
