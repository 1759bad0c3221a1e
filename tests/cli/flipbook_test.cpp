// One command gives a flow map that tiles and loops.
#include <cmath>

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

/// A sheet of 4x4 square frames, read as a shader reads a texture array that repeats.
class Flipbook {
 public:
  static constexpr int kSide = 96;
  static constexpr int kFrames = 16;

  explicit Flipbook(const std::string& flags)
      : rgb_(shell_output(Scratch(),
                          "hazegen -q --loop --size 96x96 --fps 32 --duration 0.5 --strength 0.002 "
                          "--sheet 4x4 --flow-out flow.png " +
                              flags +
                              "; ffmpeg -v error -i flow.png -f rawvideo -pix_fmt rgb24 -")) {
    REQUIRE(rgb_.size() == 3 * kSide * kSide * kFrames);
  }

  struct Texel {
    int x;
    int y;
    int frame;
  };

  /// The RMS change of red and green over the `step` that ends one side or the loop, over that of
  /// the same step elsewhere.
  double seam_over_usual(Texel step) const {
    double squares[2] = {};
    double counts[2] = {};
    for (int i = 0; i < kSide * kSide * kFrames; ++i) {
      const Texel from{i % kSide, i / kSide % kSide, i / (kSide * kSide)};
      const Texel to{from.x + step.x, from.y + step.y, from.frame + step.frame};
      const int side = to.x == kSide || to.y == kSide || to.frame == kFrames ? 1 : 0;
      for (const int channel : {0, 1}) {
        squares[side] += std::pow(level(to, channel) - level(from, channel), 2);
      }
      ++counts[side];
    }
    return std::sqrt(squares[1] / counts[1] / (squares[0] / counts[0]));
  }

 private:
  int level(Texel at, int channel) const {
    const int x = at.frame % 4 * kSide + at.x % kSide;
    const int y = at.frame % kFrames / 4 * kSide + at.y % kSide;
    return static_cast<unsigned char>(rgb_[3 * (y * 4 * kSide + x) + channel]);
  }

  std::string rgb_;
};

TEST_CASE("a flipbook has no seam across, down or in time") {
  for (const std::string look :
       {"--scale 8", "--haze fbm --fbm-scale-y 5 --wave-frequency 20",
        "--haze voronoi --voronoi-density 7.5", "--haze sine --sine-frequency 20 --direction 60"}) {
    CAPTURE(look);
    const Flipbook tiled("--tile " + look);
    CHECK(tiled.seam_over_usual({1, 0, 0}) < 1.5);
    CHECK(tiled.seam_over_usual({0, 1, 0}) < 1.5);
    CHECK(tiled.seam_over_usual({0, 0, 1}) < 1.5);
    CHECK(Flipbook("--scene stripes " + look).seam_over_usual({0, 1, 0}) > 3);
  }
}

}  // namespace
}  // namespace hazegen::test
