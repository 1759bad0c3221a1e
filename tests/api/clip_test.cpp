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

TEST_CASE("check_clip refuses as render_clip would, and names what it would replace") {
  const Scratch folder;
  const std::string old = folder.write("old.mp4", "");
  CHECK(check_clip({}, {.out = old, .mask_out = folder / "new.png"}) == std::vector{old});
  check_refused([&] { check_clip({}, {.out = folder / "a.txt"}); }, {"--out"});
  check_refused([] { check_preset_file({}, "-", {.out = "-"}); }, {"both"});
  CHECK(folder.files().size() == 1);
}

TEST_CASE("a program runs a sweep, and decides what it may replace") {
  const Scratch folder;
  const Sweep sweep{.settings = Settings().add_preset("classic").set("size", "64x36"),
                    .outputs = {.out = folder / "{seed}.png"},
                    .vary = {"seed=4:6"}};
  std::string seeds;
  for_each_job(sweep, [&](const SweepJob& job) { seeds += job.settings.get("seed"); });
  CHECK(seeds == "456");
  CHECK(folder.files().empty());

  const std::string foreign = folder.write("5.png", "someone's");
  check_refused([&] { render_sweep(sweep); }, {"5.png", "already exists"});
  SweepProgress last;
  const SweepControl control{
      .may_replace = [&](const auto& files) { return files == std::vector{foreign}; },
      .on_progress = [&](const SweepProgress& progress) { last = progress; }};
  const SweepReport report = render_sweep(sweep, control);
  CHECK(report.rendered == 3);
  CHECK(report.gallery == folder / "index.html");
  CHECK(last.jobs_done == 3);
  CHECK(render_sweep(sweep).skipped == 3);
}

TEST_CASE("a file that appears while a sweep runs fails its job, and stays") {
  const Scratch folder;
  const Sweep sweep{.settings = Settings().add_preset("classic").set("size", "64x36"),
                    .outputs = {.out = folder / "{seed}.png"},
                    .execution = {.threads = 1},
                    .vary = {"seed=1,2"}};
  const auto intrude = [&](const auto&... /*job*/) { folder.write("2.png", "late"); };
  CHECK(render_sweep(sweep, {.on_job_done = intrude}).failed == 1);
  CHECK(folder.read("2.png") == "late");
}

}  // namespace hazegen::test
