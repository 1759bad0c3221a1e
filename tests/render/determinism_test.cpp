// A frame is a pure function of its look, its time and its inputs.
#include <doctest/doctest.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Canvas kTallCanvas{{150, 611}, kYuv420};

std::vector<Look> one_look_of_each_kind() {
  return {make_look({"classic"}), make_look({"noon"}), make_look({"noon", "dungeon"}),
          make_look({"sine"}, {{"scene", "stripes"}, {"direction", "30"}, {"dispersion", "0.3"}})};
}

TEST_CASE("frames are byte-identical for any number of threads") {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  for (const Look& look : one_look_of_each_kind()) {
    const auto render_on = [&](int threads) {
      return tbb::task_arena(threads).execute([&] { return render({look, kTallCanvas, 3.1}); });
    };
    const Rendered alone = render_on(1);
    for (const int threads : {2, 3, 7}) {
      const Rendered shared = render_on(threads);
      CHECK(identical(shared.frame, alone.frame));
      CHECK(identical(shared.flow, alone.flow));
    }
  }
}

TEST_CASE("a frame does not depend on the frames before it, or beside it") {
  for (const Look& look : one_look_of_each_kind()) {
    const FrameRenderer renderer(look, kTallCanvas, "auto");
    std::vector<Picture> frames(6);
    tbb::parallel_for(size_t{0}, frames.size(), [&](size_t i) {
      frames[i] = Picture::allocate(kTallCanvas.size, kTallCanvas.format);
      renderer.render(static_cast<double>(i), {}, {&frames[i]});
    });
    CHECK(identical(frames[4], render({look, kTallCanvas, 4}).frame));
    CHECK_FALSE(identical(frames[4], frames[5]));
  }
}

TEST_CASE("a new input replaces the one that was prepared") {
  Shot shot = shot_of(random_picture({40, 30}, kRgb8, 1), {"voronoi"});
  const FrameRenderer renderer(shot.look, shot.canvas, "auto");
  const Picture frame = Picture::allocate(shot.canvas.size, kRgb8);
  renderer.render(0, shot.inputs, {&frame});
  shot.inputs.picture = random_picture({40, 30}, kRgb8, 2);
  renderer.render(0, shot.inputs, {&frame});
  CHECK(identical(frame, render(shot).frame));
}

TEST_CASE("speed multiplies time, and the seed picks another pattern") {
  for (const std::string haze : {"fbm", "sine", "voronoi", "turbulence"}) {
    CAPTURE(haze);
    const auto frame = [&](const std::string& speed, const std::string& seed, double time) {
      const Look look =
          make_look({"classic-blue"}, {{"haze", haze}, {"speed", speed}, {"seed", seed}});
      return render({look, {{96, 54}, kRgb8}, time});
    };
    CHECK(identical(frame("2", "0", 1.5).frame, frame("1", "0", 3).frame));
    CHECK_FALSE(identical(frame("1", "1", 3).flow, frame("1", "0", 3).flow));
  }
}

}  // namespace
}  // namespace hazegen::test
