// The scenes against the frames in tests/golden, whose README says where each came from.
#include <doctest/doctest.h>

#include "hazegen/text.h"
#include "tests/render/rendering.h"
#include "tests/support/process.h"

namespace hazegen::test {
namespace {

SharedPicture read_golden(const std::string& name, Size size) {
  const Scratch folder;
  const std::string rgb =
      Process(folder, {"ffmpeg", "-i", HAZEGEN_SOURCE_DIR "/tests/golden/" + name, "-f", "rawvideo",
                       "-pix_fmt", "rgb24", "-"})
          .wait()
          .out;
  REQUIRE(std::ssize(rgb) == 3 * size.area());
  return make_picture(size, kRgb8, [&](int plane, int x, int y) {
    return static_cast<std::uint8_t>(rgb[3 * (y * size.width + x) + plane]) / 255.0;
  });
}

void check_golden(const std::string& preset, Size size, double time,
                  const std::vector<std::string>& targets) {
  const std::string name = preset + "_" + format_size(size) + "_t" + format_number(time) + ".png";
  const SharedPicture golden = read_golden(name, size);
  for (const std::string& target : targets) {
    INFO(name, " on ", target);
    const Difference difference(render({make_look({preset}), {size, kRgb8}, time}, target).frame,
                                *golden);
    CHECK(difference.share_within(2) >= 0.995);
    CHECK(difference.psnr() >= 48);
  }
}

TEST_CASE("every target draws the classic presets as the shader does") {
  for (const std::string preset : {"classic", "classic-blue"}) {
    for (const double time : {0.0, 2.0, 9.5})
      check_golden(preset, {640, 360}, time, available_targets());
    check_golden(preset, {1280, 720}, 4, {"auto"});
  }
}

TEST_CASE("the reference draws the classic presets as the shader does") {
  check_golden("classic", {640, 360}, 2, {"reference"});
  check_golden("classic-blue", {640, 360}, 9.5, {"reference"});
}

struct DesertGolden {
  std::string preset;
  Size size;
  int seed;
  double time;
  int step = 1;  ///< The file holds every so many columns and rows.
};

/// The kernels and the reference compile the same art, so only this notices a change to it.
void check_desert_golden(const DesertGolden& golden, const std::vector<std::string>& targets) {
  const int step = golden.step;
  const std::string seed = std::to_string(golden.seed);
  const std::string name = golden.preset + "_" + format_size(golden.size) + "_seed" + seed + "_t" +
                           format_number(golden.time) +
                           (step > 1 ? "_every" + std::to_string(step) : "") + ".png";
  const SharedPicture expected =
      read_golden(name, {golden.size.width / step, golden.size.height / step});
  const Look look = make_look({golden.preset},
                              {{"seed", seed}, {"haze", "none"}, {"blur", "0"}, {"mirage", "0"}});
  for (const std::string& target : targets) {
    INFO(name, " on ", target);
    const Picture clean = render({look, {golden.size, kRgb8}, golden.time}, target).clean;
    const SharedPicture got = make_picture(expected->size, kRgb8, [&](int plane, int x, int y) {
      return sample_at(clean, plane, x * step, y * step) / 255;
    });
    const Difference difference(*got, *expected);
    CHECK(difference.worst() <= 1);
    CHECK(difference.share_within(0) >= 0.98);
  }
}

TEST_CASE("every target and the reference draw the desert's golden frames") {
  std::vector<std::string> targets = available_targets();
  targets.emplace_back("reference");
  check_desert_golden({.preset = "noon", .size = {256, 144}, .seed = 0, .time = 0}, targets);
  check_desert_golden({.preset = "sunset", .size = {256, 144}, .seed = 0, .time = 2}, targets);
  check_desert_golden({.preset = "telephoto", .size = {256, 144}, .seed = 0, .time = 9}, targets);
  check_desert_golden({.preset = "noon", .size = {108, 192}, .seed = 1, .time = 2}, targets);
  check_desert_golden({.preset = "sunset", .size = {240, 100}, .seed = 7, .time = 30}, targets);
  check_desert_golden({.preset = "drive", .size = {256, 144}, .seed = 6, .time = 3}, targets);
}

// Small frames fade out ribs, spines, ripples and grit. The reference is too slow for this size.
TEST_CASE("every target draws the desert's fine detail as its golden frame has it") {
  check_desert_golden({.preset = "noon", .size = {1920, 1080}, .seed = 0, .time = 0, .step = 8},
                      available_targets());
}

}  // namespace
}  // namespace hazegen::test
