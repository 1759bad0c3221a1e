#include <array>
#include <cerrno>

#include "media/av/ffmpeg.h"
#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE_FIXTURE(Studio, "what is not a picture is refused with its name and the cause") {
  write("empty.mp4", "");
  write("notes.txt", std::string(3000, 'a'));
  write("noise.mp4", std::string(3000, '\x93'));
  write("text.png", "This is no picture.\n");
  write("folder.mp4/file", "");
  write("header.y4m", "YUV4MPEG2 W16 H16 F25:1\n");
  make_card(0.1, "cover.png");
  ffmpeg("-f lavfi -i sine=d=0.2 -i cover.png -map 0 sound.wav -map 0 -map 1 -c:v copy song.mp3");
  const std::pair<std::string, const char*> cases[] = {{"missing.mp4", "No such file"},
                                                       {"empty.mp4", "empty"},
                                                       {"notes.txt", "not a picture"},
                                                       {"noise.mp4", "moov"},
                                                       {"text.png", ": "},
                                                       {"folder.mp4", "folder"},
                                                       {"header.y4m", "no frames"},
                                                       {"sound.wav", "no picture or video"},
                                                       {"song.mp3", "no picture or video"},
                                                       {"none%d.png", "no file"}};
  for (const auto& [name, cause] : cases) {
    for (const char* flag : {"--input ", "--mask-image "}) {
      const std::string message = refusal(flag + name + " --out new/a.mp4");
      CHECK_HAS(message, "cannot read '" + name + "'");
      CHECK_HAS(message, cause);
    }
  }
}

TEST_CASE_FIXTURE(Studio, "a truncated file never gives a shorter clip") {
  make_card(3,
            "a.y4m a.mp4 -movflags faststart fast.mp4 -movflags frag_keyframe -g 5 parts.mp4 a.mkv "
            "-deadline realtime a.webm "
            "a.avi -c:v mjpeg mjpeg.avi a.gif a.apng a.flv -frames 1 a.jpg -frames 1 a.png -frames "
            "1 a.bmp");
  for (const std::string& name : files()) {
    const std::string whole = read(name);
    CHECK_NOTHROW(run("--input " + name + " --fps 10 --out /dev/null"));
    for (const double part : {0.35, 0.6, 0.85}) {
      CAPTURE(name);
      CAPTURE(part);
      write(name, whole);
      cut(name, part);
      CHECK_HAS(refusal("--input " + name + " --out out.mp4"), "cannot read '" + name + "'");
    }
  }
}

TEST_CASE_FIXTURE(Studio, "a file that ends between two frames is still truncated") {
  make_card(3, "-movflags faststart a.mp4 -g 5 -cluster_size_limit 1 a.mkv a.avi a.gif");
  for (const std::string& name : files()) {
    const std::string whole = read(name);
    const auto end = name == "a.mkv"
                         ? whole.rfind("\x1f\x43\xb6\x75")
                         : static_cast<size_t>(numbers_in(probe(name, "packet=pos")).at(28));
    write(name, whole.substr(0, name == "a.avi" ? end - 8 : end));
    CHECK_HAS(refusal("--input " + name + " --out out.mp4"), "truncated");
  }
}

TEST_CASE_FIXTURE(Studio, "the part of a truncated file that is whole can be used") {
  make_card(10, "-f lavfi -i sine=d=10 -movflags faststart a.mp4 a.mkv a.avi a.y4m");
  for (const std::string& name : files()) {
    CAPTURE(name);
    cut(name, 0.9);
    CHECK(run("--input " + name + " --start 2.5 --duration 1 --out out.mp4").frames == 10);
  }
}

TEST_CASE_FIXTURE(Studio, "damage in the middle of a clip is an error") {
  make_card(3, "a.mp4 a.mkv -c:v libx264 a.ts");
  for (const std::string& name : files()) {
    CAPTURE(name);
    std::string bytes = read(name);
    write(name, bytes.replace(bytes.size() / 2, 600, 600, '\0'));
    for (const char* threads : {"1", "2"}) {
      CHECK_HAS(refusal("--input " + name + " --out out.mp4 --threads " + threads),
                "cannot read '" + name + "'");
    }
  }
}

TEST_CASE_FIXTURE(Studio, "a sequence with a missing or broken file is an error that names it") {
  make_card(0.5, "%02d.png");
  cut("04.png", 0.5);
  CHECK_HAS(refusal("--input %02d.png --out a.mp4"), "'04.png': the file is truncated");
  std::filesystem::remove("04.png");
  CHECK_HAS(refusal("--input %02d.png --out a.mp4"), "'04.png': No such file");
}

TEST_CASE_FIXTURE(Studio, "a photo with more pictures after its end is the first of them") {
  make_card(0.1, "a.jpg -s 16x12 gain_map.jpg");
  write("phone.jpg", read("a.jpg") + read("gain_map.jpg"));
  run("--input a.jpg --duration 0.2 --out a.y4m");
  run("--input phone.jpg --duration 0.2 --out b.y4m");
  CHECK(read("a.y4m") == read("b.y4m"));
}

TEST_CASE_FIXTURE(Studio, "FFmpeg's error codes are put in our own words") {
  for (const int status : {AVERROR_PATCHWELCOME, AVERROR_EXTERNAL, AVERROR_INVALIDDATA, AVERROR_BUG,
                           AVERROR_UNKNOWN, AVERROR(EINVAL), AVERROR(EAGAIN), -1}) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> bare{};
    av_strerror(status, bare.data(), bare.size());
    std::string message;
    errno = 0;
    try {
      av::check(status, "cannot read 'a'");
    } catch (const Error& error) {
      message = error.what();
    }
    CHECK_HAS(message, "cannot read 'a': ");
    CHECK_MESSAGE(!contains(message, bare.data()), message);
  }
  CHECK_THROWS_AS(av::check(AVERROR(ENOMEM), ""), std::bad_alloc);
  errno = ENOMEM;
  CHECK_THROWS_AS(av::check(AVERROR_EXTERNAL, ""), std::bad_alloc);
}

TEST_CASE_FIXTURE(Studio, "an input past the limits is refused by name") {
  write("wide.y4m", "YUV4MPEG2 W16386 H16 F25:1\nFRAME\n");
  CHECK_HAS(refusal("--input wide.y4m --out a.mp4"), "16386x16, is past the limit of 16384 a side");
  ffmpeg("-f lavfi -i color=size=16386x2:duration=0.04 wide.png");
  ffmpeg(
      "-f lavfi -i color=size=16x16:rate=1/50000:duration=150000 -fps_mode passthrough "
      "long.mkv");
  CHECK_HAS(refusal("--input wide.png --out a.mp4"), "past the limit of 16384 a side");
  CHECK_HAS(refusal("--input long.mkv --out a.mp4"), "past the limit of 86400 s");
}

}  // namespace
}  // namespace hazegen::test
