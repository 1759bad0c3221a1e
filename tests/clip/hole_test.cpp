// Files with a stretch missing: the error gives its time, and what lies on either side is intact.
#include <cmath>

#include "tests/clip/studio.h"
#include "tests/support/process.h"

namespace hazegen::test {
namespace {

constexpr int kCardRate = 10;

/// The frame at the time that follows `word` in a message.
size_t frame_after(const std::string& message, const std::string& word) {
  const size_t at = message.find(word);
  REQUIRE_MESSAGE(at != std::string::npos, message);
  return std::lround(std::stod(message.substr(at + word.size())) * kCardRate);
}

std::string seconds_of(size_t frame) {
  return format_number(static_cast<double>(frame) / kCardRate);
}

class Holes : public Studio {
 public:
  /// Noise makes the frames about equally large, so that a part of the bytes is that of the time.
  void make_clips(double seconds, const std::string& outputs) const {
    ffmpeg("-f lavfi -i testsrc2=size=64x48:rate=10,noise=alls=40:allf=t,trim=duration=" +
           format_number(seconds) + " -f lavfi -i sine=d=" + format_number(seconds) + " " +
           outputs);
  }

  std::vector<std::string> frames_of(const std::string& flags) {
    run("--strength 0 --out out.y4m --input " + flags);
    return y4m_frames("out.y4m");
  }

  /// Makes a hole, and checks that its error is exact about what can still be read.
  void check_hole(const std::string& name, double from, double to, char byte) {
    const std::string bytes = read(name);
    const std::vector<std::string> whole = frames_of(name);
    const auto count = static_cast<double>(whole.size());
    overwrite(name, from, to, byte);
    const std::string message = refusal("--threads 1 --out out.mp4 --input " + name);
    CHECK(refusal("--threads 3 --out out.mp4 --input " + name) == message);
    CHECK_HAS(message, "cannot read '" + name + "': the file is damaged from ");
    const size_t start = frame_after(message, " from ");
    const size_t end = frame_after(message, " s to ");
    CHECK(std::abs(static_cast<double>(start) - from * count) < 0.1 * count);
    CHECK(std::abs(static_cast<double>(end) - to * count) < 0.15 * count);

    CHECK(is_range_of(frames_of(name + " --duration " + format_number((start - 0.5) / kCardRate)),
                      whole, 0, start));
    CHECK(is_range_of(frames_of(name + " --start " + format_number((end - 0.5) / kCardRate + 0.1)),
                      whole, end + 1, whole.size() - end - 1));
    CHECK(refusal("--out a.png --input " + name + " --start " + seconds_of(start + 1)) == message);
    write(name, bytes);
  }
};

TEST_CASE_FIXTURE(Holes, "a hole is an error with its times, and either side of it can be read") {
  const std::string h264 = " -g 5 -preset veryfast -c:v libx264 ";
  make_clips(12,
             "-g 5 -q 4 -c:v mpeg4 -c:a pcm_u8 -ar 8000 a.avi -g 5 -q 4 a.wmv -g 5 -q 4 "
             "sorenson.flv -g 5 -q 4 a.nut" +
                 h264 + "a.flv" + h264 + "-cluster_size_limit 1 a.mkv" + h264 + "a.ts" + h264 +
                 "-an a.mp4" + h264 + "-an -movflags frag_keyframe+empty_moov parts.mp4");
  for (const std::string& name : files()) {
    CAPTURE(name);
    check_hole(name, 0.4, 0.6, '\0');
    check_hole(name, 0.5, 0.55, '\x93');
  }
}

TEST_CASE_FIXTURE(Holes, "a sector of zeros inside an HEVC frame is damage") {
  make_clips(
      1,
      "-an -c:v libx265 -x265-params log-level=none:bframes=0:keyint=5:scenecut=0 -crf 14 a.mp4");
  const auto position = static_cast<size_t>(numbers_in(probe("a.mp4", "packet=pos")).at(2));
  write("a.mp4", read("a.mp4").replace(position + 100, 512, 512, '\0'));
  CHECK_HAS(refusal("--input a.mp4 --out b.mp4"), "damaged from 0.2 s to 0.5 s");
}

TEST_CASE_FIXTURE(Holes, "a hole is found in a pipe too") {
  make_clips(
      6,
      "-g 5 -q 4 -an a.avi -g 5 -q 4 a.wmv -g 5 -q 4 a.flv -g 5 -q 4 a.ts -g 5 -q 4 -c:v mpeg4 "
      "-cluster_size_limit 1 a.mkv");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const auto through_pipe = [&]() -> std::string {
      shell("rm -f pipe; mkfifo pipe");
      const Process writer(*this, {"cp", name, "pipe"});
      try {
        const std::string frames = std::to_string(frames_of("pipe").size()) + " frames";
        return contains(notices(), "partway") ? notices() : frames;
      } catch (const Error& error) {
        return error.what();
      }
    };
    CHECK(through_pipe() == "60 frames");
    overwrite(name, 0.5, 0.6);
    CHECK_HAS(through_pipe(), "is damaged from ");
  }
}

TEST_CASE_FIXTURE(Holes, "a long hole in a transport stream is not taken for a join") {
  make_clips(30, "-g 5 -preset veryfast -c:v libx264 a.ts");
  check_hole("a.ts", 0.2, 0.7, '\0');
}

TEST_CASE_FIXTURE(Holes, "a fragment that has lost only its header is a hole") {
  make_card(4, "-g 10 -bf 0 -sc_threshold 0 -movflags frag_keyframe+empty_moov a.mp4");
  const std::vector<std::string> whole = frames_of("a.mp4");
  std::string bytes = read("a.mp4");
  write("a.mp4", bytes.replace(bytes.find("moof", bytes.find("moof") + 4) - 4, 32, 32, '\0'));
  CHECK_HAS(refusal("--input a.mp4 --out b.mp4"), "damaged from 1 s to 2 s");
  CHECK_HAS(refusal("--mask-image a.mp4 --duration 2 --out b.mp4"), "damaged from 1 s to 2 s");
  CHECK(is_range_of(frames_of("a.mp4 --start 2"), whole, 20, 20));
  run("--input a.mp4 --start 3.8 --out s/%d.png");
  CHECK((has("s/38.png") && has("s/39.png")));
}

TEST_CASE_FIXTURE(Holes, "frames keep their times when the first are damaged") {
  make_card(2, "-g 10 -bf 0 -sc_threshold 0 a.mp4");
  const std::vector<std::string> whole = frames_of("a.mp4");
  std::string bytes = read("a.mp4");
  write("a.mp4", bytes.replace(bytes.find("mdat") + 4, 1200, 1200, '\0'));
  CHECK_HAS(refusal("--input a.mp4 --out b.mp4"), "damaged from 0 s to 1 s");
  CHECK(is_range_of(frames_of("a.mp4 --start 1"), whole, 10, 10));
}

TEST_CASE_FIXTURE(Holes, "an unfinished download is an error with the time of its end") {
  make_clips(6,
             "-an -q 4 -r 10 -c:v mpeg2video a.mpg -an -q 8 -page_duration 100000 a.ogv "
             "-an -q 4 a.avi -q 4 a.wmv -q 4 a.flv -q 4 a.ts a.mkv -an -g 5 -movflags "
             "frag_keyframe+empty_moov a.mp4");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const std::vector<std::string> whole = frames_of(name);
    overwrite(name, 0.6, 1);
    const size_t end = frame_after(refusal("--out b.mp4 --input " + name), "truncated at ");
    CHECK((end > 25 && end < 42));
    CHECK(is_range_of(frames_of(name + " --duration " + format_number((end - 0.5) / kCardRate)),
                      whole, 0, end));
  }
}

TEST_CASE_FIXTURE(Holes,
                  "a recording that stops partway through its last frame works, with a notice") {
  make_clips(
      2,
      "-an -c:v libx264 -bf 0 a.ts -an -bf 0 -mpegts_m2ts_mode 1 -c:v libx264 a.mts -an -q 2 "
      "mpeg2.ts "
      "-an -c:v libx265 -x265-params log-level=none:bframes=0 -crf 18 hevc.ts "
      "-an -bf 0 -live 1 live.mkv -an -bf 0 a.mkv -an -q 2 a.flv -an -q 2 a.avi "
      "-an -bf 0 -movflags faststart a.mp4 -an -bf 0 -movflags frag_keyframe+empty_moov parts.mp4");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const std::vector<std::string> whole = frames_of(name);
    CHECK(notices().empty());
    const std::vector<double> packets = numbers_in(probe(name, "packet=size,pos"));
    const double middle = packets.back() + packets.at(packets.size() - 2) / 2;
    write(name, read(name).substr(0, static_cast<size_t>(middle)));
    for (const char* threads : {" --threads 1", " --threads 3"}) {
      CHECK(is_range_of(frames_of(name + threads), whole, 0, 19));
      CHECK_HAS(notices(), "'" + name + "' stops partway through its last frame");
    }
  }
}

TEST_CASE_FIXTURE(Holes, "whole HEVC that just fills its last transport packet loses no frame") {
  make_clips(1, "-an -c:v libx265 -x265-params log-level=none:bframes=0 -crf 18 a.ts");
  const std::vector<std::string> whole = frames_of("a.ts");
  // The last packet's padding moves behind the frame, as the zeros that HEVC allows there.
  std::string bytes = read("a.ts");
  const size_t last = bytes.size() - 188;
  REQUIRE((bytes.at(last + 3) & 0x20) != 0);
  bytes.at(last + 3) &= ~0x20;
  bytes.erase(last + 4, 1 + static_cast<std::uint8_t>(bytes.at(last + 4))).resize(last + 188);
  write("a.ts", bytes);
  CHECK(frames_of("a.ts") == whole);
  CHECK(notices().empty());
}

TEST_CASE_FIXTURE(Holes, "bytes after the end of a whole file are no damage") {
  make_card(1, "-f lavfi -i sine=d=2 a.avi a.wmv -ar 44100 a.flv a.mkv a.mp4 a.ogv");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const std::vector<std::string> whole = frames_of(name);
    write(name, read(name) + "TAG" + std::string(125, ' '));
    CHECK(frames_of(name) == whole);
  }
}

TEST_CASE_FIXTURE(Holes, "no way of coding whole H.264 passes for damage") {
  for (const std::string coding :
       {"slices=3", "slices=3:cabac=0", "slice-max-mbs=5", "interlaced=1:slices=2",
        "intra-refresh=1:keyint=5", "crop-rect=2,2,0,4", "qp=0 -pix_fmt yuv444p10"}) {
    CAPTURE(coding);
    make_card(1, "-x264-params " + coding + " a.mp4");
    for (const char* threads : {"a.mp4 --threads 1", "a.mp4 --threads 3"}) {
      CHECK(frames_of(threads).size() == 10);
    }
  }
}

TEST_CASE_FIXTURE(Holes, "a pause in a recording is no hole") {
  std::string outputs;
  for (const char* output : {"a.avi", "a.wmv", "a.flv", "a.mkv", "a.nut", "-muxrate 2M a.ts",
                             "-movflags frag_keyframe a.mp4"}) {
    outputs +=
        joined({" -vf \"select='not(between(n,10,29))'\" -fps_mode passthrough -g 5 ", output});
  }
  make_clips(4, outputs);
  for (const std::string& name : files()) {
    CAPTURE(name);
    CHECK(frames_of(name).size() == 20);
  }
}

}  // namespace
}  // namespace hazegen::test
