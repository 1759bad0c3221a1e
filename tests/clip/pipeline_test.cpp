#include "clip/pipeline.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE("items are written in order, and never more than the slots are in flight") {
  std::vector<int> slots(3);
  std::vector<int> written;
  std::atomic<int> in_flight = 0;
  int read = 0;
  int most_in_flight = 0;
  std::stop_source abort;
  run_pipeline({.read =
                    [&](size_t slot) {
                      most_in_flight = std::max(most_in_flight, ++in_flight);
                      slots[slot] = read++;
                      return read <= 2000;
                    },
                .process = [&](size_t slot) { slots[slot] += 10; },
                .write =
                    [&](size_t slot) {
                      written.push_back(slots[slot]);
                      --in_flight;
                    }},
               slots.size(), usable_threads(0), abort);
  std::vector<int> expected(2000);
  std::iota(expected.begin(), expected.end(), 10);
  CHECK(written == expected);
  CHECK(most_in_flight <= 3);
}

TEST_CASE("a failure in any stage of an endless stream ends it with that cause") {
  for (int failing = 0; failing < 3; ++failing) {
    std::atomic<int> calls = 0;
    const auto stage = [&](int number) {
      return [&, number](size_t /*slot*/) {
        if (number == failing && ++calls == 50) throw Error("the cause");
        return true;
      };
    };
    std::stop_source abort;
    CHECK_THROWS_WITH_AS(run_pipeline({stage(0), stage(1), stage(2)}, 4, usable_threads(0), abort),
                         "the cause", Error);
  }
}

TEST_CASE_FIXTURE(Studio, "a clip is the same for any number of threads, alone or beside others") {
  ffmpeg("-f lavfi -i testsrc2=size=192x160:rate=10:duration=2 -vf scroll=v=0.2 moving.y4m");
  for (const std::string flags :
       {"--size 192x160 --duration 2 --haze fbm --out a.mp4",
        "--scene desert --size 192x160 --out a.mp4", "--input moving.y4m --out a.mp4",
        "--input moving.y4m --codec hevc --out a.mp4",
        "--input moving.y4m --duration 0.6 --out a.webm"}) {
    CAPTURE(flags);
    std::vector<std::future<std::string>> clips;
    for (const int threads : {1, 2, 16}) {
      ClipJob clip = job(flags);
      clip.execution.threads = threads;
      clip.outputs.out.insert(0, std::to_string(threads));
      clips.push_back(std::async(std::launch::async, [clip] {
        run_clip(clip, {});
        return clip.outputs.out;
      }));
    }
    std::string inputs;
    for (auto& clip : clips) inputs += " -i " + clip.get();
    ffmpeg(inputs + " -map 0 0.yuv -map 1 1.yuv -map 2 2.yuv");
    CHECK(read("0.yuv") == read("1.yuv"));
    CHECK(read("0.yuv") == read("2.yuv"));
  }
}

TEST_CASE_FIXTURE(Studio,
                  "progress counts every frame, and files are staged before they are named") {
  std::vector<std::int64_t> counts;
  std::vector<StagedFile> staged;
  const auto on_progress = [&](const Progress& progress) {
    counts.insert(counts.end(), {progress.frames_done, progress.frames_total});
  };
  const auto on_staged = [&](const std::vector<StagedFile>& files) {
    staged = files;
    CHECK(std::filesystem::file_size(files.at(0).temporary) > 0);
    CHECK(!has("a.mp4"));
  };
  run_clip(job("--duration 0.3 --out a.mp4"), {.on_progress = on_progress, .on_staged = on_staged});
  CHECK(counts == std::vector<std::int64_t>{1, 3, 2, 3, 3, 3});
  CHECK(std::filesystem::equivalent(staged.at(0).path, "a.mp4"));
  CHECK(files() == std::vector<std::string>{"a.mp4"});
}

TEST_CASE_FIXTURE(Studio, "a stop removes the temporary files at once, and ends in Cancelled") {
  write("a.mp4", "old");
  std::stop_source stop;
  std::vector<std::string> left;
  const auto on_progress = [&](const Progress& progress) {
    if (progress.frames_done < 3) return;
    stop.request_stop();
    left = files();
  };
  const ClipJob clip = job("--duration 86400 --out a.mp4 --flow-out %d.flo");
  CHECK_THROWS_AS(run_clip(clip, {.on_progress = on_progress, .stop = stop.get_token()}),
                  Cancelled);
  CHECK(left == std::vector<std::string>{"a.mp4"});
  CHECK(read("a.mp4") == "old");
}

}  // namespace
}  // namespace hazegen::test
