#include <algorithm>
#include <cmath>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// Four seconds of silence with a beep from 2.5 s.
constexpr const char* kBeep =
    "-f lavfi -i \"aevalsrc='0.8*sin(6000*t)*between(t,2.5,2.6)':s=48000:d=4\" ";

struct Heard {
  double beep;
  double end;
};

/// In seconds on the file's own clock.
Heard listen(const Studio& studio, const std::string& file, int track = 0) {
  const auto samples = samples_of<std::int16_t>(studio.ffmpeg(
      "-copyts -i " + file + " -map a:" + std::to_string(track) +
      " -af aresample=48000:async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -f s16le -"));
  const auto loud =
      std::ranges::find_if(samples, [](int sample) { return std::abs(sample) > 8000; });
  return {static_cast<double>(loud - samples.begin()) / 48000,
          static_cast<double>(samples.size()) / 48000};
}

double video_start(const Studio& studio, const std::string& file) {
  return numbers_in(studio.probe(file, "stream=start_time")).at(0);
}

TEST_CASE_FIXTURE(
    Studio, "sound is copied where the container allows, else encoded, and is trimmed in sync") {
  make_card(4, kBeep + std::string(
                           "-c:a aac aac.mp4 -c:a pcm_s16le pcm.mov -c:a flac -ar 44100 flac.mkv"));
  const std::string cases[][3] = {{"aac.mp4", "a.mp4", "aac"},       {"aac.mp4", "a.mkv", "aac"},
                                  {"aac.mp4", "a.webm", "opus"},     {"pcm.mov", "b.mp4", "aac"},
                                  {"pcm.mov", "b.mov", "pcm_s16le"}, {"flac.mkv", "c.mov", "aac"}};
  for (const auto& one : cases) {
    const std::string& out = one[1];
    CAPTURE(out);
    run("--input " + one[0] + " --start 2.2 --duration 1 --out " + out);
    CHECK(probe(out, "stream=codec_name", "a") == one[2]);
    const double start = video_start(*this, out);
    const Heard heard = listen(*this, out);
    CHECK(start < 0.01);
    CHECK(std::abs(heard.beep - start - 0.3) < 0.008);
    CHECK(std::abs(heard.end - 1) < 0.045);
  }
  run("--input aac.mp4 --out whole.mp4");
  CHECK(ffmpeg("-i whole.mp4 -vn -f s16le -") == ffmpeg("-i aac.mp4 -vn -f s16le -"));
}

TEST_CASE_FIXTURE(Studio, "every track is kept with its language, and no track is invented") {
  make_card(
      4, kBeep +
             std::string(
                 "-map 0 -map 1 -map 1 -c:a:0 ac3 -c:a:1 pcm_s16le -ac:a:1 6 "
                 "-metadata:s:a:0 language=fra -metadata:s:a:1 language=deu two.mkv -an none.mp4"));
  run("--input two.mkv --out a.mp4 --clean-out clean.mp4");
  CHECK(probe("a.mp4", "stream=codec_name,channels:stream_tags=language", "a")
            .starts_with("ac3,1,fra"));
  CHECK(probe("a.mp4", "stream=codec_name,channels:stream_tags=language", "a:1") == "aac,6,deu");
  CHECK(probe("clean.mp4", "stream=codec_name", "a").empty());
  run("--input none.mp4 --out b.mp4");
  CHECK(probe("b.mp4", "stream=codec_name", "a").empty());
}

TEST_CASE_FIXTURE(Studio, "sound that starts late or early stays in sync") {
  make_card(4, kBeep + std::string("-c:a pcm_s16le both.mkv -c:a aac -c:v libx264 broadcast.ts"));
  ffmpeg(
      "-i both.mkv -itsoffset 0.5 -i both.mkv -map 0:v -map 1:a -c copy late_sound.mkv "
      "-map 1:v -map 0:a -c copy late_video.mkv");
  for (const std::string input : {"late_sound.mkv", "late_video.mkv", "broadcast.ts"}) {
    const double after_first_frame = listen(*this, input).beep - video_start(*this, input);
    for (const std::string out : {"a.mp4", "a.mkv"}) {
      CAPTURE(input);
      CAPTURE(out);
      CHECK(run(joined({"--input ", input, " --out ", out})).frames == 40);
      const Heard heard = listen(*this, out);
      CHECK(std::abs(heard.beep - video_start(*this, out) - after_first_frame) < 0.003);
      CHECK(heard.end > 3.95);
    }
  }
}

TEST_CASE_FIXTURE(Studio, "sound stays in sync across joins and silences in a transport stream") {
  make_card(4, kBeep + std::string("-c:v libx264 -c:a aac beep.ts -c:v libx264 -c:a aac "
                                   "-af volume=0,apad=whole_dur=4.2 quiet.ts"));
  write("joined.ts", read("quiet.ts") + read("quiet.ts") + read("beep.ts"));
  make_card(
      16, kBeep + std::string("-c:v libx264 -c:a aac -af \"asetpts='PTS+gte(T,1)*12/TB'\" gap.ts"));
  const std::pair<std::string, double> cases[] = {{"joined.ts", 10.5}, {"gap.ts", 14.5}};
  for (const auto& input_and_beep : cases) {
    const std::string& input = input_and_beep.first;
    for (const std::string out : {"a.mp4", "a.mkv"}) {
      CAPTURE(input);
      CAPTURE(out);
      run(joined({"--input ", input, " --out ", out}));
      CHECK(std::abs(listen(*this, out).beep - video_start(*this, out) - input_and_beep.second) <
            0.008);
    }
  }
}

}  // namespace
}  // namespace hazegen::test
