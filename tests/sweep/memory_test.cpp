// A sweep runs no more jobs at once than fit in memory.
#include "clip/job_memory.h"
#include "sweep/runner.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

MachineLimits machine_with(const Scratch& root, std::int64_t free_bytes) {
  root.write("proc/meminfo", "MemAvailable: " + std::to_string(free_bytes / 1024) + " kB\n");
  return MachineLimits(root.path());
}

std::int64_t peak_of(const Settings& settings, const std::string& out, int threads = 1) {
  return peak_memory({settings, {.out = out}}, peek_input(settings.params()), threads);
}

}  // namespace

TEST_CASE("jobs are let in while they fit, and one always is") {
  const Scratch root;
  MemoryBudget budget(machine_with(root, 10240));
  CHECK(budget.room_for(4096) == 2);
  CHECK(budget.room_for(99999) == 1);
  CHECK(budget.try_reserve(99999));
  CHECK(!budget.try_reserve(1));
  budget.release(99999);
  CHECK(budget.try_reserve(4096));
  CHECK(budget.try_reserve(4096));
  CHECK(!budget.try_reserve(4096));
  budget.release(4096);
  machine_with(root, 2048);  // Another program has taken some.
  CHECK(!budget.try_reserve(4096));
  CHECK(budget.try_reserve(2048));
}

TEST_CASE("an estimate follows the input's size, the output's kind and the threads") {
  const Scratch folder;
  const Settings large = Settings().add_preset("classic-blue").set("size", "1280x720");
  for (const std::string name : {"in.png", "in.y4m", "in.exr"}) {
    run_clip({Settings(large).set("frames", "1"), {.out = folder / name}}, {});
    const Settings photo = Settings().set("input", folder / name);
    CHECK(peek_input(photo.params()).value_or(InputInfo{}).picture.size == Size{1280, 720});
    // x264 holds at least 80 bytes for each pixel, even when it does not look ahead.
    const Settings as_deep = Settings(photo).set("bit-depth", "8");
    CHECK(peak_of(photo, "a.mp4") - peak_of(as_deep, "a.y4m") > 80 * 1280 * 720);
    CHECK(peak_of(photo, "a.mp4") > 2 * peak_of(Settings(photo).set("crop", "64x64"), "a.mp4"));
    CHECK(peak_of(photo, "a.y4m", 8) > peak_of(photo, "a.y4m"));
  }
  CHECK(!peek_input(Settings().set("input", folder.write("bad.png", "no picture")).params()));
}

TEST_CASE("an estimate counts the encoder of either kind of ProRes") {
  CHECK(peak_of(Settings().set("codec", "prores4444"), "a.mov") >=
        peak_of(Settings().set("codec", "prores"), "a.mov"));
}

TEST_CASE("with memory for one job, a sweep runs them all, one after another") {
  const Scratch root;
  const Scratch folder;
  const Sweep sweep{
      .settings = Settings().add_preset("classic").set("size", "64x36").set("frames", "20"),
      .outputs = {.out = folder / "{seed}.y4m"},
      .vary = {"seed=1:8"}};
  const JobList jobs(sweep);
  const FileSet inputs = check_jobs(jobs);
  Manifest manifest(folder.path());
  std::int64_t jobs_done = 0;
  std::int64_t frames_done = 0;
  SweepControl control;
  control.on_progress = [&](const SweepProgress& progress) { frames_done = progress.frames_done; };
  control.on_job_done = [&](const SweepJob&, const ClipReport&) {
    CHECK(frames_done == 20 * ++jobs_done);
  };
  const std::int64_t one_job = peak_memory(jobs.clip_of(jobs.at(0)), {}, 1);
  SweepRunner runner({jobs, inputs, manifest}, make_plan(jobs, manifest).tasks, control,
                     machine_with(root, one_job * 3 / 2));
  CHECK(runner.run().rendered == 8);
}

}  // namespace hazegen::test
