#include <algorithm>
#include <cmath>

#include "hazegen/engine.h"
#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// Runs the manual's recipe, which needs its `set`, and then a script that prints numbers.
std::vector<double> after_recipe(Studio& studio, const std::string& script) {
  const std::string page = read_file(HAZEGEN_SOURCE_DIR "/docs/ground-truth.md");
  const size_t start = page.find('\n', page.find("```python"));
  studio.run(
      "--out set/clean_%d.png --flow-out set/flow_%d.flo --inverse-flow-out set/inverse_%d.flo");
  studio.write("check.py", page.substr(start, page.find("```", start) - start) + R"(
read = lambda name: cv2.imread(name, cv2.IMREAD_UNCHANGED)
say = lambda *numbers: print(*numbers, sep=',')
)" + script);
  return numbers_in(studio.shell("/usr/bin/python3 check.py"));
}

void make_photos(const Studio& studio) {
  studio.ffmpeg(
      "-f lavfi -i mandelbrot=size=97x61,format=rgb24 -frames 1 rgb.png -frames 1 -pix_fmt gray "
      "grey.png -frames 1 -pix_fmt rgb48be deep.png -frames 1 -vf gblur=sigma=2 soft.png -frames 1 "
      "-vf \"format=gbrap,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='clip(12*X-300,0,255)'\" "
      "alpha.png");
}

TEST_CASE_FIXTURE(Studio, "the manual's recipe turns the clean frame into the tilt frame") {
  make_photos(*this);
  struct Case {
    std::string flags;
    bool is_only_warped;
    std::string filter = "cubic";
    std::string edge = "mirror";
  };
  std::vector<Case> cases{{"--input rgb.png", true, "linear", "clamp"},
                          {"--input rgb.png", true, "cubic", "wrap"},
                          {"--input grey.png", true},
                          {"--input deep.png", true},
                          {"--input alpha.png", true},
                          {"--input rgb.png --mirage 60 --fov 2 --dispersion 0.5", false},
                          {"--input rgb.png --holdout alpha.png --diffusion 0.02", false},
                          {"--scene stripes", true},
                          {"--scene desert --dispersion 0 --mirage 0", true},
                          {"--scene classic", false}};
  for (const std::string_view haze : find_param("haze").choices) {
    if (haze == "none") continue;
    cases.push_back({"--input rgb.png --haze " + std::string(haze), haze != "atmosphere"});
  }
  std::string script = R"(
def check(name, filter, edge):
    def light(image):
        levels = np.atleast_3d(image) * (255 / np.iinfo(image.dtype).max)
        return levels[..., :3] * levels[..., 3:] / 255 if levels.shape[2] == 4 else levels
    clean, tilt, frame = (read(f'{name}/{kind}.png') for kind in ('clean', 'tilt', 'frame'))
    warped = warp(clean, cv2.readOpticalFlow(f'{name}/flow.flo'), filter, edge)
    say(*(np.abs(light(other) - light(tilt)).max() for other in (warped, clean, frame)))
)";
  for (size_t i = 0; i < cases.size(); ++i) {
    const Case& each = cases[i];
    const std::string name = std::to_string(i);
    run(joined({"--haze turbulence --start 0.5 --diffusion 0 --shutter 0 ", each.flags,
                " --filter ", each.filter, " --edge ", each.edge, " --out ", name,
                "/frame.png --clean-out ", name, "/clean.png --tilt-out ", name,
                "/tilt.png --flow-out ", name, "/flow.flo"}));
    script += joined({"check('", name, "', '", each.filter, "', '", each.edge, "')\n"});
  }
  const auto differences = after_recipe(*this, script);
  REQUIRE(differences.size() == 3 * cases.size());
  for (size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(cases[i].flags);
    CHECK(differences[3 * i] <= 1);
    CHECK(differences[3 * i + 1] > 10);
    CHECK((differences[3 * i + 2] == 0) == cases[i].is_only_warped);
  }
}

TEST_CASE_FIXTURE(Studio, "the inverse restores a frame, and motion carries it to the next") {
  make_photos(*this);
  run("--input soft.png --haze turbulence --inner-scale 0.1 --outer-scale 0.4 --fps 5 --frames 2 "
      "--clean-out clean.png --tilt-out tilt%d.png --flow-out flow.flo --inverse-flow-out "
      "inverse.flo --motion-out motion.flo --valid-out valid%d.png");
  const auto results = after_recipe(*this, R"(
flow, inverse, motion = (cv2.readOpticalFlow(f'{name}.flo') for name in ('flow', 'inverse', 'motion'))
clean, tilt, later = read('clean.png'), read('tilt0.png'), read('tilt1.png')
valid = read('valid0.png') == 255
both = valid & (warp(read('valid1.png'), motion, 'linear') == 255)
grid = np.dstack(np.meshgrid(np.arange(97), np.arange(61))).astype(np.float32)
trip = lambda a, b: np.hypot(*(a + cv2.remap(b, grid + a, None, cv2.INTER_LINEAR))[valid].T).max()
say(both.mean(), trip(inverse, flow))
say(cv2.PSNR(tilt[valid], clean[valid]), cv2.PSNR(warp(tilt, inverse)[valid], clean[valid]))
say(cv2.PSNR(later[both], tilt[both]), cv2.PSNR(warp(later, motion)[both], tilt[both]))
)");
  REQUIRE(results.size() == 6);
  CHECK(results[0] > 0.7);
  CHECK(results[1] < 0.05);
  CHECK(std::max(results[2], results[4]) < 35);
  CHECK(std::min(results[3], results[5]) > 45);
}

TEST_CASE_FIXTURE(Studio,
                  "motion spans the real time to the next frame, with that frame's mattes") {
  make_card(1, "-vf \"select='not(between(n,3,5))'\" -fps_mode vfr -c:v ffv1 gap.mkv");
  make_card(1, "-vf hue=b=-t*3 -c:v ffv1 mask.mkv");
  const std::string look = "--input gap.mkv --mask-image mask.mkv --sine-frequency 9 ";
  run(look + "--flow-out flow%d.flo --motion-out motion%d.flo");
  const auto flo = [&](const std::string& name) {
    return samples_of<float>(read(name).substr(12));
  };
  const auto view = [](std::vector<float>& pairs) {
    return ImageView::interleaved(pairs.data(), {64, 48}, kVectorFloat);
  };
  for (int i = 0; i < 6; ++i) {
    CAPTURE(i);
    auto flow = flo("flow" + std::to_string(i) + ".flo");
    auto next = flo("flow" + std::to_string(i + 1) + ".flo");
    std::vector<float> expected(flow.size());
    Engine().motion(view(flow), view(next), view(expected));
    CHECK(flo("motion" + std::to_string(i) + ".flo") == expected);
  }
  run(look + "--start 0.2 --frames 1 --motion-out alone%d.flo");
  CHECK(read("alone2.flo") == read("motion2.flo"));
}

TEST_CASE_FIXTURE(Studio, "a flow in PNG is red and green around mid-grey, at --flow-range") {
  const std::string look = "--haze fbm --mask lower --loop true --flow-range 0.05 ";
  run(look + "--flow-out %d.flo");
  run(look + "--sheet 1x2 --bit-depth 16 --flow-out sheet.png");
  CHECK(notices().empty());
  const auto flow = samples_of<float>(read("0.flo").substr(12) + read("5.flo").substr(12));
  const auto levels =
      samples_of<std::uint16_t>(ffmpeg("-i sheet.png -f rawvideo -pix_fmt rgb48le -"));
  REQUIRE(2 * levels.size() == 3 * flow.size());
  double worst = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    const double expected = i % 3 == 2 ? 0 : flow[i / 3 * 2 + i % 3];
    worst = std::max(worst, std::abs((levels[i] / 65535.0 * 2 - 1) * 0.05 * 64 - expected));
  }
  CHECK(worst < 1e-4);
  CHECK(std::ranges::max(flow) > 0.1);

  run("--mask lower --flow-range 0.01 --flow-out clipped.png");
  CHECK_HAS(notices(), "--flow-range 0.019 holds it");
  const auto bytes = samples_of<std::uint8_t>(ffmpeg("-i clipped.png -f rawvideo -"));
  CHECK(bytes.front() == 128);
  CHECK(std::ranges::min(bytes) == 0);
  CHECK(std::ranges::max(bytes) == 255);
  CHECK_HAS(refusal<UsageError>("--flow-out a.mp4"), ".flo or .png");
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
