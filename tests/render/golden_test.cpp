// The classic presets against frames that Mesa's llvmpipe drew from the GLSL.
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

}  // namespace
}  // namespace hazegen::test
