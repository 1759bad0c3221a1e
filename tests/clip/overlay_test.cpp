// The files of --overlay and --depth-out.
#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// Orange in its left half, and clear in its right.
void make_title(const Studio& studio) {
  studio.ffmpeg(
      "-f lavfi -i color=s=64x48,format=gbrap,geq=r=230:g=120:b=30:a='255*lt(X\\,32)' -frames 1 "
      "title.png");
}

/// A pixel of the middle row of a 64x48 frame.
std::string pixel_of(const Studio& studio, const std::string& file, int x) {
  return studio.decode(file, "rgb24").substr(size_t{3} * (24 * 64 + x), 3);
}

TEST_CASE_FIXTURE(Studio, "an overlay keeps its colour over footage in any other colours") {
  make_title(*this);
  make_card(0.1,
            "-frames 1 srgb.png -c:v ffv1 -colorspace bt470bg sd.mkv -c:v ffv1 -pix_fmt yuv444p10 "
            "-color_primaries bt2020 -color_trc bt709 -colorspace bt2020nc wide.mkv");
  run("--input srgb.png --haze none --out light.exr");
  for (const auto& [input, output] : {std::pair{"srgb.png", "a.png"},
                                      {"sd.mkv", "a.mkv --codec ffv1"},
                                      {"wide.mkv", "a.mkv --codec ffv1"},
                                      {"light.exr", "a.exr"}}) {
    const std::string source = input;
    CAPTURE(source);
    run(joined({"--haze none --overlay title.png --input ", input, " --out ", output}));
    run("--haze none --bit-depth 8 --out shown.png --input " + std::string(output, 5));
    run(joined({"--haze none --bit-depth 8 --out bare.png --input ", input}));
    CHECK(largest_difference(pixel_of(*this, "shown.png", 16), "\xe6\x78\x1e") <= 3);
    CHECK(largest_difference(pixel_of(*this, "shown.png", 48), pixel_of(*this, "bare.png", 48)) <=
          1);
  }
}

TEST_CASE_FIXTURE(Studio, "an overlay is an input, and so is never replaced") {
  make_title(*this);
  CHECK_HAS(refusal<UsageError>("--overlay title.png --out title.png"), "never replaced");
  CHECK_HAS(refusal("--overlay gone.png --out a.png"), "gone.png");
  CHECK(input_files(job("--overlay title.png")) == std::vector<std::string>{"title.png"});
}

TEST_CASE_FIXTURE(Studio, "the desert's depth is written in metres, and nothing else has one") {
  run("--scene desert --depth-out depth.exr");
  const auto metres = samples_of<float>(ffmpeg("-i depth.exr -f rawvideo -"));
  REQUIRE(metres.size() == 64 * 48);
  CHECK(metres.front() == 100000);
  CHECK(metres.at(64 * 47 + 32) > 1);
  CHECK(metres.at(64 * 47 + 32) < metres.at(64 * 36 + 32));
  CHECK_HAS(refusal<UsageError>("--depth-out a.exr"), "--scene desert");
  CHECK_HAS(refusal<UsageError>("--scene desert --depth-out a.png"), ".exr");
}

}  // namespace
}  // namespace hazegen::test
