// The engine has no threads of its own: it borrows the host's, and may be shared by them.
#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <future>
#include <thread>

#include "tests/engine/images.h"

namespace hazegen::test {
namespace {

constexpr Size kTallSize{70, 301};

/// A thread for each task, started last to first.
void run_on_new_threads(int tasks, const std::function<void(int)>& task) {
  std::vector<std::jthread> threads(tasks);
  for (int i = tasks - 1; i >= 0; --i) threads[i] = std::jthread(task, i);
}

std::vector<Settings> looks_that_share_little() {
  const Settings strong = Settings().set("strength", 0.01);
  return {strong, Settings(strong).set("seed", 1).set("edge", "wrap").set("dispersion", 0.3),
          Settings().add_preset("fire"), Settings().add_preset("classic")};
}

Image drawn(const Engine& engine, const Settings& settings, const FrameInputs& inputs = {},
            const Threads& threads = {}) {
  Image frame(kRgb8, kTallSize);
  engine.draw(settings, 2, inputs,
              {.frame = ImageView::interleaved(frame.bytes.data(), kTallSize, kRgb8)}, threads);
  return frame;
}

auto count_threads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

}  // namespace

TEST_CASE("drawing starts no thread, and an engine works on in a forked child") {
  const auto threads_before = count_threads();
  const Engine engine;
  const Image expected = drawn(engine, Settings());
  CHECK(count_threads() <= threads_before);

  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    _exit(drawn(engine, Settings()) == expected && drawn(Engine(), Settings()) == expected ? 0 : 1);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(status == 0);
}

TEST_CASE("lent threads share the work, and change no byte") {
  Image image = noise_image(kRgb8, 1, kTallSize);
  Image holdout = noise_image(kGrey8, 2, kTallSize);
  for (const Settings& settings : looks_that_share_little()) {
    for (const FrameInputs& inputs :
         {FrameInputs{}, FrameInputs{.image = image.view(), .holdout = holdout.view()}}) {
      int most_tasks = 0;
      const Threads lent{3, [&](int tasks, const std::function<void(int)>& task) {
                           most_tasks = std::max(most_tasks, tasks);
                           run_on_new_threads(tasks, task);
                         }};
      CHECK(drawn(Engine(), settings, inputs, lent) == drawn(Engine(), settings, inputs));
      CHECK(most_tasks >= lent.count);
    }
  }
}

TEST_CASE("threads may share an engine, its settings and an unchanging image") {
  const auto image = std::make_shared<Image>(noise_image(kRgb8, 1, kTallSize));
  const Engine shared;
  for (const FrameInputs& inputs : {FrameInputs{}, FrameInputs{.image = {image->view(), image}}}) {
    const std::vector<Settings> looks = looks_that_share_little();
    std::vector<std::future<Image>> frames(2 * looks.size());
    for (size_t i = 0; i < frames.size(); ++i) {
      frames[i] = std::async(std::launch::async, [&, i] {
        return drawn(shared, looks[i / 2], inputs, {2, run_on_new_threads});
      });
    }
    for (size_t i = 0; i < frames.size(); ++i) {
      CHECK(frames[i].get() == drawn(Engine(), looks[i / 2], inputs));
    }
  }
}

}  // namespace hazegen::test
