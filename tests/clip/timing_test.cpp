#include <cmath>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE_FIXTURE(Studio, "a range of a scene is that range of the whole, and is numbered so") {
  run("--duration 2 --out whole.y4m");
  run("--start 0.7 --duration 0.5 --out part.y4m");
  CHECK(is_range_of(y4m_frames("part.y4m"), y4m_frames("whole.y4m"), 7, 5));

  run("--start 0.65 --duration 0.2 --out s/%03d.png");
  CHECK(files() == std::vector<std::string>{"part.y4m", "s/007.png", "s/008.png", "whole.y4m"});
  run("--start 0.7 --out on.png");
  CHECK(read("on.png") == read("s/007.png"));
  run("--start 0.75 --out between.png");
  run("--start 0.75 --fps 20 --duration 0.05 --out t/%d.png");
  CHECK(read("between.png") == read("t/15.png"));
}

TEST_CASE_FIXTURE(Studio, "a range of a video is that range of the whole") {
  make_card(6,
            "-g 12 -bf 3 -x264-params open-gop=1 a.mp4 -g 12 a.mkv -g 12 -bf 2 a.avi -g 12 -c:v "
            "libx264 a.ts "
            "a.y4m -start_number 0 %d.png");
  for (const std::string input : {"a.mp4", "a.mkv", "a.avi", "a.ts", "a.y4m", "%d.png --fps 10"}) {
    CAPTURE(input);
    CHECK(run("--input " + input + " --out whole.y4m").frames == 60);
    run("--input " + input + " --start 3.5 --duration 1 --out part.y4m");
    CHECK(is_range_of(y4m_frames("part.y4m"), y4m_frames("whole.y4m"), 35, 10));
    run("--input " + input + " --start 5.8 --out part.y4m");
    CHECK(is_range_of(y4m_frames("part.y4m"), y4m_frames("whole.y4m"), 58, 2));
    CHECK_HAS(refusal("--input " + input + " --start 7 --out late.mp4"), "as late as --start 7");
    CHECK_HAS(refusal("--input " + input + " --start 7 --out late.png"), "as late as --start 7");
  }
  run("--input a.mp4 --start 4.2 --duration 0.1 --out s/%d.png");
  run("--input a.mp4 --start 4.2 --out one.png");
  CHECK(read("s/42.png") == read("one.png"));
  CHECK(run("--input a.mp4 --start 5 --duration 3 --out short.y4m").frames == 10);
  CHECK_HAS(notices(), "ends before --duration");
}

TEST_CASE_FIXTURE(Studio, "a sequence keeps its frame numbers, unless --start-number is given") {
  make_card(0.4, "a.mp4 -start_number 1001 in.%d.png");
  const auto written = [&](const std::string& flags) {
    std::filesystem::remove_all("o");
    run(flags + " --out o/%d.png");
    return shell("printf %s \"$(echo o/*)\"");
  };
  CHECK(written("--input in.%d.png") == "o/1001.png o/1002.png o/1003.png o/1004.png");
  CHECK(written("--input in.%d.png --fps 10 --start 0.2") == "o/1003.png o/1004.png");
  CHECK(written("--input in.%d.png --start 0.1") == "o/1004.png");
  CHECK_HAS(refusal("--input in.%d.png --overwrite false --out o/%d.png"), "o/1004.png");
  CHECK(written("--input in.%d.png --start-number 0") == "o/0.png o/1.png o/2.png o/3.png");
  CHECK(written("--input a.mp4 --start 0.2 --start-number 50") == "o/50.png o/51.png");
  CHECK(written("--start 3 --duration 0.2 --start-number 7") == "o/7.png o/8.png");
}

TEST_CASE_FIXTURE(Studio, "29.97 frames a second stay exact, even from Matroska's milliseconds") {
  ffmpeg("-f lavfi -i testsrc2=size=64x48:rate=30000/1001:duration=2 -qp 0 a.mkv -qp 0 a.mp4");
  run("--input a.mkv --out b.mp4");
  CHECK(probe("b.mp4", "stream=r_frame_rate,avg_frame_rate,duration,nb_frames") ==
        "30000/1001,30000/1001,2.002000,60");
  run("--input a.mkv --out mkv.y4m");
  run("--input a.mp4 --out mp4.y4m");
  CHECK(read("mkv.y4m") == read("mp4.y4m"));
}

TEST_CASE_FIXTURE(Studio, "a variable rate keeps its frames and times, and the haze follows them") {
  make_card(
      3,
      "even.y4m -vf \"select='lt(n,3)+eq(n,7)+gt(n,24)'\" -fps_mode passthrough -qp 0 uneven.mp4");
  run("--input uneven.mp4 --out out.mp4");
  CHECK(probe("out.mp4", "frame=pts_time") == probe("uneven.mp4", "frame=pts_time"));

  run("--input even.y4m --out even_out.y4m");
  run("--input uneven.mp4 --out uneven_out.y4m");
  CHECK_HAS(notices(), "variable frame rate");
  CHECK(y4m_frames("uneven_out.y4m").size() == 9);
  CHECK(y4m_frames("uneven_out.y4m").at(3) == y4m_frames("even_out.y4m").at(7));

  run("--input uneven.mp4 --start 2.9 --out s/%d.png");
  CHECK(has("s/8.png"));

  CHECK(run("--input uneven.mp4 --fps 10 --strength 0 --out held.y4m").frames == 30);
  CHECK(y4m_frames("held.y4m").at(6) == y4m_frames("even.y4m").at(2));
  CHECK(y4m_frames("held.y4m").at(7) == y4m_frames("even.y4m").at(7));
}

TEST_CASE_FIXTURE(Studio, "a frame that is held across an end of the range is cut there") {
  make_card(6,
            "-f lavfi -i sine=d=6 -vf \"select='lt(n,20)+gte(n,40)'\" -fps_mode passthrough "
            "-c:v ffv1 -c:a pcm_s16le screen.mkv");
  const std::pair<std::string, int> starts_and_frames[] = {{"1.5", 5}, {"2.5", 1}, {"3.5", 6}};
  for (const auto& one : starts_and_frames) {
    const std::string& start = one.first;
    CAPTURE(start);
    CHECK(
        run("--input screen.mkv --duration 1 --codec prores --out a.mov --start " + start).frames ==
        one.second);
    CHECK(probe("a.mov", "stream=duration") == "1.000000");
    CHECK(std::abs(numbers_in(probe("a.mov", "stream=duration", "a")).at(0) - 1) < 0.002);
  }
  run("--input screen.mkv --out whole.y4m");
  run("--input screen.mkv --start 3.5 --out part.y4m");
  CHECK(is_range_of(y4m_frames("part.y4m"), y4m_frames("whole.y4m"), 19, 21));
}

TEST_CASE_FIXTURE(Studio, "every frame comes out, the last included") {
  make_card(0.7, "-bf 3 b.mp4 a.gif -plays 0 a.apng -c:v libx264 a.h264 -start_number 998 f%d.png");
  for (const std::string input : {"b.mp4", "a.gif", "a.apng", "a.h264", "f%d.png"}) {
    CAPTURE(input);
    const bool is_yuv = input == "b.mp4" || input == "a.h264";
    CHECK(run("--input " + input + " --strength 0 --codec ffv1 --out out.mkv").frames == 7);
    const char* const format = is_yuv ? "yuv420p" : "rgb24";
    CHECK(decode("out.mkv", format) == decode(input == "f%d.png" ? "a.apng" : input, format));
  }
}

TEST_CASE_FIXTURE(Studio, "a still lasts as long as it is asked to, under a moving haze") {
  make_card(0.1, "a.png a.gif a.jpg a.y4m");
  for (const std::string input : {"a.png", "a.gif", "a.jpg", "a.y4m"}) {
    CAPTURE(input);
    CHECK(run("--input " + input + " --duration 0.5 --out b.y4m").frames ==
          (input == "a.y4m" ? 5 : 15));
    CHECK(y4m_frames("b.y4m").at(0) != y4m_frames("b.y4m").at(1));
  }
  CHECK(run("--input a.png --fps 2 --out b.y4m").frames == 20);
  CHECK(run("--input a.y4m --out b.y4m").frames == 1);
}

TEST_CASE_FIXTURE(Studio, "a loop lasts a whole number of frames, also for a PNG and for a video") {
  run("--loop true --duration 0.75 --start 0.1 --out first.png");
  run("--loop true --duration 0.75 --start 0.9 --out again.png");
  CHECK(read("first.png") == read("again.png"));

  ffmpeg("-loop 1 -r 10 -i first.png -frames 7 -c:v ffv1 still.mkv");
  run("--input still.mkv --loop true --out video.y4m");
  run("--input first.png --fps 10 --duration 0.7 --loop true --out still.y4m");
  CHECK(y4m_frames("video.y4m") == y4m_frames("still.y4m"));
}

TEST_CASE_FIXTURE(Studio, "a loop that starts late keeps its keyframes") {
  const std::string loop =
      " --start 2 --duration 2 --loop true --strength 2:0,3:0.03,4:0 --out a.y4m";
  make_card(0.1, "still.png");
  ffmpeg("-loop 1 -r 10 -i still.png -frames 50 -c:v ffv1 still.mkv");
  for (const std::string source : {"--scene classic", "--input still.mkv"}) {
    CAPTURE(source);
    run(source + loop);
    const std::vector<std::string> keyed = y4m_frames("a.y4m");
    run(source + " --start 2 --duration 2 --loop true --strength 0 --out calm.y4m");
    run(source + " --start 2 --duration 2 --loop true --strength 0.03 --out hot.y4m");
    CHECK(keyed.at(0) == y4m_frames("calm.y4m").at(0));
    CHECK(keyed.at(10) != y4m_frames("calm.y4m").at(10));
    CHECK(keyed.at(10) == y4m_frames("hot.y4m").at(10));
  }
}

TEST_CASE_FIXTURE(Studio, "a loop and a sheet take a video's true length, whatever it states") {
  make_card(0.1, "still.png");
  ffmpeg("-loop 1 -r 10 -i still.png -frames 40 -qp 0 -g 5 right.mkv");
  ffmpeg("-i right.mkv -c copy unstated.h264");
  for (const auto& [name, time] : {std::pair("short.mkv", "00:00:01"), {"long.mkv", "00:00:09"}}) {
    std::string bytes = read("right.mkv");
    write(name, bytes.replace(bytes.find("00:00:04"), 8, time));
  }
  for (const std::string flags :
       {" --loop true", " --loop true --start 2", " --loop true --start 2 --duration 1.5",
        " --loop true --fps 5 --start 3"}) {
    CAPTURE(flags);
    run("--input right.mkv --out right.y4m" + flags);
    CHECK(y4m_frames("right.y4m").at(0) != y4m_frames("right.y4m").at(1));
    for (const std::string input : {"short.mkv", "long.mkv", "unstated.h264"}) {
      CAPTURE(input);
      run(joined({"--input ", input, " --out a.y4m", flags}));
      CHECK(y4m_frames("a.y4m") == y4m_frames("right.y4m"));
    }
  }
  run("--input right.mkv --sheet 2x2 --out right.png");
  run("--input short.mkv --sheet 2x2 --out short.png");
  CHECK(read("short.png") == read("right.png"));
}

TEST_CASE_FIXTURE(Studio, "an MP4 whose length is marked as unknown has all its frames") {
  make_card(2, "-f lavfi -i sine=d=2 -g 5 -bf 0 -movflags frag_keyframe+empty_moov known.mp4");
  std::string bytes = read("known.mp4");
  for (size_t at = bytes.find("mdhd"); at < bytes.find("moof"); at = bytes.find("mdhd", at + 1)) {
    bytes.replace(at + 20, 4, 4, '\xff');
  }
  write("unknown.mp4", bytes);
  CHECK(run("--input unknown.mp4 --out a.mp4").frames == 20);
  run("--input known.mp4 --out b.mp4");
  CHECK(probe("a.mp4", "stream=duration") == probe("b.mp4", "stream=duration"));
  CHECK(numbers_in(probe("a.mp4", "stream=duration", "a")).at(0) < 2.2);
}

TEST_CASE_FIXTURE(Studio,
                  "a recording that starts inside an open GOP plays from its first keyframe") {
  make_card(4,
            "-g 12 -c:v libx264 -x264-params open-gop=1:b-adapt=0:bframes=4:scenecut=0 h264.ts -g "
            "12 -bf 2 mpeg2.ts "
            "-g 12 -c:v libx265 -x265-params log-level=none hevc.ts");
  for (const std::string& name : files()) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --out whole.y4m");
    const std::string bytes = read(name);
    write(name, bytes.substr(bytes.size() / 188 / 3 * 188));
    const auto count =
        static_cast<size_t>(run("--input " + name + " --strength 0 --out late.y4m").frames);
    CHECK(count >= 15);
    CHECK(is_range_of(y4m_frames("late.y4m"), y4m_frames("whole.y4m"), 40 - count, count));
  }
}

TEST_CASE_FIXTURE(Studio, "transport streams joined end to end play on") {
  make_card(1, "-c:v libx264 a.ts");
  write("twice.ts", read("a.ts") + read("a.ts"));
  run("--input twice.ts --out b.mp4");
  CHECK(probe("b.mp4", "stream=duration,nb_frames") == "2.000000,20");
}

}  // namespace
}  // namespace hazegen::test
