// A frame is a pure function of its look, its time and its inputs.
#include <doctest/doctest.h>

#include <algorithm>
#include <future>
#include <numeric>
#include <random>
#include <thread>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Canvas kTallCanvas{{150, 611}, kYuv420};

std::vector<Look> one_look_of_each_kind() {
  return {make_look({"classic"}),
          make_look({"noon"}),
          make_look({"noon", "dungeon"}),
          make_look({"noon", "fire"}),
          make_look({"telephoto"}, {{"plume", "x=0.3 y=0.4 length=2"}, {"diffusion", "0.04"}}),
          make_look({"classic", "seeing-medium"}, {{"full-well", "2000"}}),
          make_look({"sine"}, {{"scene", "stripes"}, {"direction", "30"}, {"dispersion", "0.3"}})};
}

/// A thread for each task, started in a shuffled order.
Threads shuffled_threads(int count) {
  return {count, [](int tasks, const std::function<void(int)>& task) {
            std::vector<int> order(tasks);
            std::iota(order.begin(), order.end(), 0);
            std::ranges::shuffle(order, std::mt19937(tasks));
            std::vector<std::jthread> threads;
            threads.reserve(order.size());
            for (const int number : order) threads.emplace_back(task, number);
          }};
}

TEST_CASE("frames are byte-identical for any number of threads") {
  for (const Look& look : one_look_of_each_kind()) {
    const Rendered alone = render({look, kTallCanvas, 3.1});
    for (const int threads : {2, 3, 7}) {
      const Rendered shared = render({look, kTallCanvas, 3.1}, Engine(), shuffled_threads(threads));
      CHECK(identical(shared.frame, alone.frame));
      CHECK(identical(shared.flow, alone.flow));
    }
  }
}

TEST_CASE("a frame does not depend on the frames before it, or beside it") {
  const Engine engine;
  std::vector<std::pair<Shot, std::future<Rendered>>> frames;
  for (const Look& look : one_look_of_each_kind()) {
    for (const double time : {4, 5}) {
      const Shot shot{look, kTallCanvas, time};
      frames.emplace_back(
          shot, std::async(std::launch::async, [&engine, shot] { return render(shot, engine); }));
    }
  }
  for (auto& [shot, frame] : frames) CHECK(identical(frame.get().frame, render(shot).frame));
}

TEST_CASE("a new input replaces the one that was prepared") {
  Shot shot = shot_of(random_picture({40, 30}, kRgb8, 1), {"voronoi"});
  const Engine engine;
  render(shot, engine);
  shot.inputs.picture = random_picture({40, 30}, kRgb8, 2);
  CHECK(identical(render(shot, engine).frame, render(shot).frame));
}

TEST_CASE("speed multiplies time, and the seed picks another pattern") {
  for (const std::string_view name : find_param("haze").choices) {
    if (name == "none") continue;
    const std::string haze(name);
    CAPTURE(haze);
    const auto frame = [&](const std::string& speed, const std::string& seed, double time) {
      // The shutter is in real seconds, so twice the speed smears as far in half of it.
      const Look look = make_look({"classic-blue"}, {{"haze", haze},
                                                     {"speed", speed},
                                                     {"seed", seed},
                                                     {"shutter", speed == "2" ? "0.01" : "0.02"}});
      return render({look, {{96, 54}, kRgb8}, time});
    };
    CHECK(identical(frame("2", "0", 1.5).frame, frame("1", "0", 3).frame));
    CHECK_FALSE(identical(frame("1", "1", 3).flow, frame("1", "0", 3).flow));
  }
}

}  // namespace
}  // namespace hazegen::test
