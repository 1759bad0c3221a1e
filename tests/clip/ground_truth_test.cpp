#include <algorithm>
#include <cmath>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE_FIXTURE(Studio, "OpenCV's remap of the clean frame by the flow gives the tilt frame") {
  ffmpeg(
      "-f lavfi -i mandelbrot=size=160x120 -vf gblur=sigma=1 -frames 1 -pix_fmt rgb24 photo.png");
  const std::vector<std::string> hazes{"sine", "voronoi", "fbm", "turbulence"};
  for (const std::string& haze : hazes) {
    ClipJob clip =
        job(joined({"--input photo.png --start 0.5 --duration 0.03 --filter linear --edge clamp",
                    " --strength 0.01 --haze ", haze, " --out ", haze, "/%d.png --clean-out ", haze,
                    "/clean%d.png --flow-out ", haze, "/%d.flo"}));
    clip.outputs.tilt_out = haze + "/tilt%d.png";
    run(clip);
  }
  const auto results = numbers_in(shell(R"(/usr/bin/python3 - <<'END'
import cv2
import numpy as np
for haze in ('sine', 'voronoi', 'fbm', 'turbulence'):
    frame, clean = cv2.imread(f'{haze}/tilt15.png'), cv2.imread(f'{haze}/clean15.png')
    places = np.dstack(np.meshgrid(np.arange(160), np.arange(120))) + cv2.readOpticalFlow(f'{haze}/15.flo')
    warped = cv2.remap(clean, places.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    print(cv2.PSNR(frame, warped), cv2.PSNR(frame, clean), sep=',')
END)"));
  REQUIRE(results.size() == 2 * hazes.size());
  for (size_t i = 0; i < hazes.size(); ++i) {
    CAPTURE(hazes[i]);
    CHECK(results[2 * i] >= 45);
    CHECK(results[2 * i + 1] < 40);
  }
}

TEST_CASE_FIXTURE(Studio, "the ST map is the flow in a compositor's coordinates") {
  run("--haze fbm --size 37x23 --out a.png --flow-out a.flo --stmap-out a.exr");
  const std::string flo = read("a.flo");
  CHECK(samples_of<float>(flo).at(0) == 202021.25F);
  const auto flow = samples_of<float>(flo.substr(12));
  const auto map = samples_of<float>(ffmpeg("-i a.exr -f rawvideo -pix_fmt gbrpf32le -"));
  constexpr size_t kArea = 37 * 23;
  REQUIRE(flow.size() == 2 * kArea);
  double worst = 0;
  for (int y = 0; y < 23; ++y) {
    for (int x = 0; x < 37; ++x) {
      const int i = y * 37 + x;
      worst = std::max({worst, std::abs(map.at(2 * kArea + i) - (x + 0.5 + flow[2 * i]) / 37),
                        std::abs(map.at(i) - (1 - (y + 0.5 + flow[2 * i + 1]) / 23))});
    }
  }
  CHECK(worst < 1e-6);
  CHECK(read("a.exr").size() < 3 * sizeof(float) * kArea);
  CHECK(std::ranges::max(flow) > 0.1);
}

TEST_CASE_FIXTURE(Studio,
                  "the blur's map holds its sigma in pixels, and 0 where there is no haze") {
  const auto sigmas = [&](const std::string& flags) {
    ClipJob clip =
        job("--mask lower --blur-shape round --diffusion 0 --shutter 0 --out a.png " + flags);
    clip.outputs.blur_out = "blur.exr";
    run(clip);
    return samples_of<float>(ffmpeg("-i blur.exr -f rawvideo -"));
  };
  const auto narrow = sigmas("--blur 0.02");
  REQUIRE(narrow.size() == 64 * 48);
  CHECK(narrow.front() == 0);
  CHECK(narrow.back() > 0.3);
  CHECK(sigmas("--blur 0.04").back() == doctest::Approx(2 * narrow.back()).epsilon(0.01));
  CHECK(sigmas("--blur 0.02 --size 128x96").back() ==
        doctest::Approx(2 * narrow.back()).epsilon(0.01));

  ClipJob wrong = job("--out a.png");
  wrong.outputs.blur_out = "blur.png";
  CHECK_THROWS_AS(run(wrong), UsageError);
}

TEST_CASE_FIXTURE(Studio, "the mask and the clean frame go to any format, beside any other") {
  run("--mask lower --out a.mp4 --mask-out mask.png --clean-out clean/%d.png");
  const auto mask = samples_of<std::uint8_t>(decode("mask.png", "gray"));
  CHECK(mask.front() == 0);
  CHECK(mask.back() == 255);
  run("--haze none --out plain/%d.png");
  CHECK(psnr(decode("clean/%d.png", "rgb24"), decode("plain/%d.png", "rgb24")) > 28);

  run("--mask lower --out b/%d.png --mask-out mask.mp4 --clean-out clean.mkv --codec h264 --crf 0");
  const std::string video = decode("mask.mp4", "gray");
  CHECK(video.size() == 10 * mask.size());
  CHECK(largest_difference(video.substr(0, mask.size()), decode("mask.png", "gray")) <= 1);
  CHECK(psnr(decode("clean.mkv", "rgb24"), decode("plain/%d.png", "rgb24")) > 28);
}

}  // namespace
}  // namespace hazegen::test
