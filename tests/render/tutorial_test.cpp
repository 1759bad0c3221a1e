// The four tutorial presets against their formulas, written out here with their constants.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

std::pair<std::uint32_t, std::uint32_t> unity_hash(std::int32_t i, std::int32_t j) {
  const std::uint32_t b = static_cast<std::uint32_t>(j) ^ 1103515245U;
  const std::uint32_t a = (static_cast<std::uint32_t>(i) + b) * b;
  const std::uint32_t x = (a ^ a >> 5) * 0x27d4eb2dU;
  return {x, b ^ x << 3};
}

double unity_voronoi(double u, double v, double angle) {
  double least = 8;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    const int i = static_cast<int>(std::floor(50 * u)) + neighbour % 3 - 1;
    const int j = static_cast<int>(std::floor(50 * v)) + neighbour / 3 - 1;
    const auto [x, y] = unity_hash(i, j);
    least =
        std::min(least, std::hypot(i + 0.5 + 0.5 * std::sin(angle * (y >> 8) / 0xffffff) - 50 * u,
                                   j + 0.5 + 0.5 * std::cos(angle * (x >> 8) / 0xffffff) - 50 * v));
  }
  return least;
}

double tutorial_mask(const std::string& preset, double u, double v) {
  const auto smooth = [](double a, double b, double x) {
    const double t = std::clamp((x - a) / (b - a), 0.0, 1.0);
    return t * t * (3 - 2 * t);
  };
  if (preset == "dungeon") return smooth(0.45, 0.6, 1 - v);
  return preset == "circle" ? 1 - smooth(0.3, 0.45, std::hypot(u - 0.5, v - 0.5)) : 1;
}

double tutorial_level(const Picture& picture, const std::string& preset, double t, int plane, int x,
                      int y) {
  const int width = picture.size.width;
  const auto sample = [&](double at) {
    const double column = std::clamp(at * width - 0.5, 0.0, width - 1.0);
    const int left = static_cast<int>(column);
    return std::lerp(sample_at(picture, plane, left, y),
                     sample_at(picture, plane, std::min(left + 1, width - 1), y), column - left);
  };
  const double u = (x + 0.5) / width;
  const double v = 1 - (y + 0.5) / picture.size.height;
  const double offset = preset == "sine"
                            ? 0.001 * std::sin(100 * (v - 0.25 * t))
                            : 0.005 * unity_voronoi(u, v - 0.125 * t, 30 + 10 * std::sin(t));
  const double mask = tutorial_mask(preset, u, v);
  const double at = u + offset * mask;
  if (preset == "sine" || preset == "voronoi") return sample(at);
  return std::lerp(sample(at), (sample(at - 0.003) + 2 * sample(at) + sample(at + 0.003)) / 4,
                   mask);
}

TEST_CASE("the formulas here have the hash's published check values") {
  CHECK(unity_hash(0, 0) == std::pair{0x9c50d4b2U, 0xa340ebfdU});
  CHECK(unity_hash(1, 2) == std::pair{0xd4a93a34U, 0xe48f9fcfU});
}

TEST_CASE("the tutorial's presets follow its formulas") {
  const SharedPicture picture = random_picture({640, 90}, kRgb8);
  for (const std::string preset : {"sine", "voronoi", "dungeon", "circle"}) {
    CAPTURE(preset);
    Shot shot = shot_of(picture, {preset});
    shot.time = 2.3;
    const SharedPicture expected = make_picture(picture->size, kRgb8, [&](int plane, int x, int y) {
      return tutorial_level(*picture, preset, shot.time, plane, x, y) / 255;
    });
    const Picture frame = render(shot).frame;
    CHECK(Difference(frame, *expected).psnr() >= 45);
    CHECK(Difference(frame, *picture).psnr() < 30);
  }
}

}  // namespace
}  // namespace hazegen::test
