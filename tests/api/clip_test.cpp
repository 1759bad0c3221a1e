#include <hazegen/hazegen.h>

#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("render_clip writes the command line's clip, and reports its progress") {
  const Scratch folder;
  Progress last;
  const ClipReport report =
      render_clip(Settings().set("size", "64x36").set("duration", 0.2), {.out = folder / "api.y4m"},
                  {}, {.on_progress = [&](const Progress& progress) { last = progress; }});
  CHECK(report.frames == 6);
  CHECK(last.frames_done == 6);
  CHECK(last.frames_total == 6);
  CHECK(folder.read("api.y4m") ==
        shell_output(folder, "hazegen --size 64x36 --duration 0.2 --out -"));
}

TEST_CASE("a cancelled clip leaves nothing") {
  const Scratch folder;
  std::stop_source stop;
  const ClipControl control{
      .on_progress = [&](const Progress& /*progress*/) { stop.request_stop(); },
      .stop = stop.get_token()};
  CHECK_THROWS_AS(
      render_clip(Settings().set("size", "64x36"), {.out = folder / "a.mp4"}, {}, control),
      Cancelled);
  CHECK(folder.files().empty());
}

}  // namespace hazegen::test
