#include <algorithm>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// The 16-bit mask of each frame of a 64x48 clip.
std::vector<std::uint16_t> masks_of(Studio& studio, const std::string& flags) {
  studio.run(flags + " --bit-depth 16 --mask-out mask.y4m");
  std::string bytes;
  for (const std::string& frame : studio.y4m_frames("mask.y4m")) bytes += frame;
  return samples_of<std::uint16_t>(bytes);
}

constexpr size_t kMaskPixels = 64 * 48;

TEST_CASE_FIXTURE(Studio, "a matte of any kind and size is exactly 0 in black and 65535 in white") {
  ffmpeg(
      "-f lavfi -i \"nullsrc=size=40x18:duration=0.04,format=gray,geq='255*gte(X,20)'\" grey.png "
      "-pix_fmt rgb24 rgb.png -vf format=rgb48,lutrgb=r=val*2:g=val*2:b=val*2 deep.png -pix_fmt "
      "rgba opaque.png -pix_fmt monob "
      "mono.png "
      "-vf scale=out_range=tv -pix_fmt yuv420p -qp 0 video.mp4 "
      "-vf \"format=yuv420p10,geq='64+876*gte(X,20)':512:512,setrange=tv\" -qp 0 deep.mp4");
  ffmpeg(
      "-f lavfi -i "
      "\"nullsrc=size=200x90:duration=0.04,format=gbrap,geq=r=0:g=0:b=0:a='255*gte(X,100)'\" "
      "alpha.png");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const auto mask = masks_of(*this, "--duration 0.1 --mask-image " + name);
    CHECK(mask.at(20 * 64 + 5) == 0);
    CHECK(mask.at(20 * 64 + 58) == 65535);
  }
}

TEST_CASE_FIXTURE(Studio, "a video matte follows the clip's time, and holds its last frame") {
  ffmpeg(
      "-f lavfi -i \"nullsrc=size=8x8:rate=5:duration=3,format=gray,geq='10*N'\" -c:v ffv1 "
      "matte.mkv");
  const auto masks = masks_of(*this, "--start 2.3 --duration 1 --mask-image matte.mkv");
  std::vector<int> levels;
  for (size_t i = 0; i < masks.size(); i += kMaskPixels) levels.push_back((masks[i] + 128) / 257);
  CHECK(levels == std::vector{110, 120, 120, 130, 130, 140, 140, 140, 140, 140});
  CHECK(masks_of(*this, "--start 60 --mask-image matte.mkv").at(0) == 140 * 257);
}

TEST_CASE_FIXTURE(Studio, "a matte is cropped with the input that it belongs to") {
  ffmpeg("-f lavfi -i \"nullsrc=size=128x48:duration=0.04,format=gray,geq='255*gte(X,48)'\" a.png");
  const auto mask =
      masks_of(*this, "--input a.png --duration 0.03 --size 64x48 --mask-image a.png");
  CHECK(mask.at(15) == 0);
  CHECK(mask.at(16) == 65535);
}

TEST_CASE_FIXTURE(Studio, "a white holdout or a black depth map leaves the picture as it is") {
  make_card(
      0.1,
      "card.png -vf geq=lum=235:cb=128:cr=128 white.png -vf geq=lum=16:cb=128:cr=128 black.png");
  run("--input card.png --strength 0 --out still.png");
  for (const std::string flags :
       {"--holdout white.png", "--depth black.png", "--holdout black.png", "--depth white.png"}) {
    CAPTURE(flags);
    run("--input card.png --out a.png " + flags);
    CHECK((read("a.png") == read("still.png")) ==
          (flags == "--holdout white.png" || flags == "--depth black.png"));
  }
}

TEST_CASE_FIXTURE(Studio, "a depth map in any unit gives the haze of one from 0 to 1") {
  const auto write_ramp = [&](const std::string& name, float near, float far) {
    std::vector<float> depths(kMaskPixels);
    for (size_t i = 0; i < depths.size(); ++i)
      depths[i] = near + (far - near) * static_cast<float>(i % 64) / 63;
    depths.back() = far > 1 ? 1e10F : 1;  // The sky.
    write("ramp", {reinterpret_cast<const char*>(depths.data()), depths.size() * sizeof(float)});
    ffmpeg("-f rawvideo -s 64x48 -pix_fmt grayf32le -i ramp " + name);
  };
  write_ramp("unit.exr", 0, 1);
  write_ramp("metres.exr", 2, 100);
  shell(
      "vips rawload ramp metres.tif 64 48 1 --format float && vips linear metres.tif mm.v 100 0 && "
      "vips cast mm.v mm.tif ushort && vips cast mm.v wide.tif int");
  const auto expected = masks_of(*this, "--duration 0.1 --depth unit.exr");
  const auto is_as_expected = [&](const std::string& flags) {
    return std::ranges::equal(masks_of(*this, "--duration 0.1 --depth " + flags), expected,
                              [](int a, int b) { return std::abs(a - b) < 64; });
  };
  REQUIRE(expected.at(10) < expected.at(50));
  CHECK(is_as_expected("metres.exr"));
  CHECK_HAS(notices(), "from 2 to 100");
  CHECK(is_as_expected("metres.tif --depth-near 2"));
  CHECK(is_as_expected("mm.tif --depth-near 200 --depth-far 10000"));
  CHECK(is_as_expected("wide.tif --depth-near 200 --depth-far 10000"));

  const auto middle =
      masks_of(*this, "--duration 0.1 --depth metres.exr --depth-near 30 --depth-far 60");
  CHECK(middle.at(17) == 0);
  CHECK(middle.at(38) == 65535);
  CHECK_HAS(refusal<UsageError>("--depth metres.exr --depth-near 200 --out a.png"), "no range");
}

}  // namespace
}  // namespace hazegen::test
