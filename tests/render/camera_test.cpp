// The desert's camera, held to a pinhole's geometry by what its frames show.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "hazegen/text.h"
#include "tests/render/scene_frame.h"

namespace hazegen::test {
namespace {

constexpr Size kLensSize{640, 360};
constexpr int kLensHorizon = 216;  ///< The first row below it.
constexpr double kRadiansInDegree = std::numbers::pi / 180;
constexpr double kEyeMetres = 1.7;
/// In pixels, for the 12 degrees of `noon`.
const double kLensFocal = kLensSize.height / 2.0 / std::tan(6 * kRadiansInDegree);

Shot lens_shot(Values values, double time = 0, Size size = kLensSize, double loop_period = 0) {
  values.insert(values.begin(), {{"horizon", "0.4"}, {"shutter", "0"}, {"cloud-speed", "0"}});
  return {make_look({"noon"}, values), {size, kRgb8}, time, loop_period};
}

/// In metres, to the right of the camera and ahead of it.
struct Trunk {
  double right;
  double ahead;

  double column() const { return kLensSize.width / 2.0 + kLensFocal * right / ahead; }
};

/// The nearest thing on a row of the depth.
Trunk nearest_trunk(const Picture& depth, int y = kLensHorizon - 1) {
  const float* const row = depth.planes[0].row<float>(y);
  const float* const first = std::min_element(row, row + depth.size.width);
  const float* const last =
      std::find_if(first, row + depth.size.width, [&](float z) { return z != *first; });
  const double column = static_cast<double>(first - row + (last - row)) / 2;
  return {(column - kLensSize.width / 2.0) * *first / kLensFocal, *first};
}

/// How far to the right of the camera's axis the road's edges meet, in radians.
double road_bearing() {
  const Picture road = draw_scene(lens_shot({{"road-colour", "0,1,0"}, {"dust", "0"}})).clean;
  const auto middle = [&](int below) {
    int first = 0;
    int last = kLensSize.width - 1;
    while (first < last && !is_keyed(road, first, kLensHorizon + below)) ++first;
    while (last > first && !is_keyed(road, last, kLensHorizon + below)) --last;
    return (first + last + 1) / 2.0;
  };
  return std::atan((2 * middle(30) - middle(60) - kLensSize.width / 2.0) / kLensFocal);
}

TEST_CASE("the depth is that of level ground seen from eye height, under a far sky") {
  const Picture depth = draw_scene(lens_shot({})).depth;
  for (const int below : {3, 20, 143}) {
    CHECK(sample_at(depth, 0, 400, kLensHorizon + below) ==
          doctest::Approx(kEyeMetres * kLensFocal / (below + 0.5)));
  }
  CHECK(sample_at(depth, 0, 400, 0) == 1e5);
  CHECK(sample_at(depth, 0, 200, kLensHorizon - 20) > 2000);
  CHECK(sample_at(depth, 0, 200, kLensHorizon - 20) < 30000);
}

TEST_CASE("a near plant moves as the camera's geometry says") {
  const Trunk start = nearest_trunk(draw_scene(lens_shot({})).depth);
  REQUIRE(start.ahead < 60);
  const auto check_at = [](const Trunk& got, const Trunk& expected) {
    CHECK(got.ahead == doctest::Approx(expected.ahead).epsilon(0.002));
    CHECK(std::abs(got.column() - expected.column()) < 1);
  };

  // The speed's keyframes add up to 5 m.
  const double bearing = road_bearing();
  const Trunk driven{start.right - 5 * std::sin(bearing), start.ahead - 5 * std::cos(bearing)};
  REQUIRE(start.column() - driven.column() > 30);
  check_at(nearest_trunk(draw_scene(lens_shot({{"drive", "0:0,1:10"}}, 1)).depth), driven);

  const double turn = -4 * kRadiansInDegree;
  check_at(nearest_trunk(draw_scene(lens_shot({{"camera-pan", "0:0,2:-8"}}, 1)).depth),
           {start.right * std::cos(turn) - start.ahead * std::sin(turn),
            start.right * std::sin(turn) + start.ahead * std::cos(turn)});
}

TEST_CASE("a tilt moves the whole picture, and its haze, by the focal length times its tangent") {
  constexpr int kRows = 64;
  const std::string tilt = format_number(std::atan(kRows / kLensFocal) / kRadiansInDegree);
  const Picture level = draw_scene(lens_shot({{"diffusion", "0"}})).frame;
  const Picture tilted = draw_scene(lens_shot({{"diffusion", "0"}, {"camera-tilt", tilt}})).frame;
  const Size both{kLensSize.width, kLensSize.height - kRows - 8};
  CHECK(Difference(part_of(level, 0, 0, both), part_of(tilted, 0, kRows, both)).share_within(1) >
        0.999);
}

TEST_CASE("a zoom of 2 is the enlarged centre of the frame, haze and mirage included") {
  constexpr Size kHalf{320, 180};
  for (const std::string seed : {"0", "1", "2", "3"}) {
    CAPTURE(seed);
    const SceneFrame whole = draw_scene(lens_shot({{"seed", seed}, {"diffusion", "0"}}, 1));
    const SceneFrame zoomed =
        draw_scene(lens_shot({{"seed", seed}, {"diffusion", "0"}, {"zoom", "0:1,2:3"}}, 1, kHalf));
    // The sky's dither stays on the pixels, and is worth two levels.
    CHECK(Difference(part_of(whole.clean, 160, 90, kHalf), zoomed.clean).worst() <= 3);
    CHECK(Difference(part_of(whole.frame, 160, 90, kHalf), zoomed.frame).share_within(3) > 0.99);
    CHECK(Difference(zoomed.clean, zoomed.frame).share_within(3) < 0.95);
  }
}

TEST_CASE("the haze stays on the world in a pan") {
  constexpr int kColumns = 50;
  const auto flow = [](double columns) {
    const std::string pan = format_number(columns / kLensFocal / kRadiansInDegree);
    return render(lens_shot({{"mask", "none"}, {"mirage", "0"}, {"camera-pan", pan}})).flow;
  };
  CHECK(correlation(flow(kColumns), flow(0), 0, kColumns) > 0.99);
  CHECK(correlation(flow(kColumns), flow(0), 0) < 0.2);
}

TEST_CASE("the mirage keeps its distance from a driver") {
  const auto last_mirrored_row = [](double time) {
    const Picture flow =
        render(
            lens_shot({{"drive", "30"}, {"haze", "none"}, {"mirage-pools", "0"}, {"plants", "0"}},
                      time))
            .flow;
    int last = 0;
    for (int y = kLensHorizon; y < kLensSize.height; ++y)
      last = sample_at(flow, 1, 405, y) < -2 ? y : last;
    return last;
  };
  CHECK(last_mirrored_row(0) > kLensHorizon + 6);
  CHECK(last_mirrored_row(4) == last_mirrored_row(0));
  CHECK(last_mirrored_row(86400) == last_mirrored_row(0));
}

TEST_CASE("the shutter blurs what is close and fast, and leaves the distance sharp") {
  const auto at_shutter = [](const std::string& shutter) {
    return draw_scene(lens_shot({{"drive", "50"}, {"shutter", shutter}})).clean;
  };
  const Picture sharp = at_shutter("0");
  const Picture blurred = at_shutter("auto");
  const auto steepest =
      [column = static_cast<int>(nearest_trunk(draw_scene(lens_shot({})).depth).column())](
          const Picture& picture) {
        double most = 0;
        for (int x = column - 20; x < column + 25; ++x) {
          most = std::max(
              most, std::abs(sample_at(picture, 2, x + 1, 70) - sample_at(picture, 2, x, 70)));
        }
        return most;
      };
  CHECK(steepest(blurred) < 0.5 * steepest(sharp));
  CHECK(identical(part_of(sharp, 175, 150, {40, 40}), part_of(blurred, 175, 150, {40, 40})));
}

TEST_CASE("nothing pops into the distance as the camera drives") {
  constexpr Size kSize{256, 144};
  constexpr int kHorizon = 86;
  for (const std::string seed : {"0", "2"}) {
    const Engine engine;
    Shot shot = lens_shot({{"seed", seed},
                           {"drive", "1"},
                           {"dust", "0"},
                           {"haze", "none"},
                           {"mirage", "0"},
                           {"road", "none"}},
                          0, kSize);
    SceneFrame before = draw_scene(shot, nullptr, engine);
    double worst = 0;
    for (int step = 1; step <= 150; ++step) {
      shot.time = 0.2 * step;
      const SceneFrame after = draw_scene(shot, nullptr, engine);
      for (int y = kHorizon - 8; y < kHorizon + 5; ++y) {
        for (int x = 3; x < kSize.width - 3; ++x) {
          // Beyond 200 m a step moves nothing by more than an eighth of a pixel.
          const auto is_far = [&](int down) {
            const float* const depths = before.depth.planes[0].row<float>(y + down) + x;
            return *std::min_element(depths - 3, depths + 4) > 200;
          };
          if (!is_far(-2) || !is_far(0) || !is_far(2)) continue;
          worst = std::max(
              worst, std::abs(sample_at(after.clean, 0, x, y) - sample_at(before.clean, 0, x, y)));
        }
      }
      before = after;
    }
    CHECK(worst > 0);
    CHECK(worst < 24);
  }
}

TEST_CASE("a loop closes a drive of any length, forwards or back") {
  constexpr Size kSize{192, 108};
  int seed = 0;
  for (const std::string speed : {"25", "-7", "1.5", "0:10,2:90,4:10", "100"}) {
    CAPTURE(speed);
    const Values values{{"drive", speed},
                        {"road", "winding"},
                        {"seed", std::to_string(seed++)},
                        {"shutter", "auto"}};
    const auto at = [&](double time) {
      return draw_scene(lens_shot(values, time, kSize, 4)).frame;
    };
    CHECK(Difference(at(4 - 1e-6), at(0)).worst() <= 2);
    CHECK(Difference(at(2), at(0)).worst() > 40);
  }
}

TEST_CASE("a frame of a drive does not depend on those drawn before it") {
  const Engine engine;
  Shot shot = lens_shot(
      {{"drive", "25"}, {"road", "winding"}, {"camera-pan", "0:0,9:20"}, {"cloud-speed", "0.3"}}, 0,
      {192, 108});
  for (const double time : {0.0, 0.1, 7.0, 0.1, 0.2}) {
    shot.time = time;
    const SceneFrame kept = draw_scene(shot, nullptr, engine);
    const SceneFrame alone = draw_scene(shot);
    CHECK(identical(kept.frame, alone.frame));
    CHECK(identical(kept.depth, alone.depth));
  }
}

TEST_CASE("a moving camera agrees with the reference on every terrain, and after a day") {
  int seed = 0;
  for (const std::string pan : {"0", "70", "-3", "185"}) {
    CAPTURE(pan);
    const Values values{
        {"seed", std::to_string(seed)}, {"road", "winding"}, {"camera-pan", pan}, {"zoom", "1.3"}};
    const Shot shot{make_look({seed % 2 == 0 ? "noon" : "sunset", "drive"}, values),
                    {{200, 112}, kYuv420},
                    seed < 2 ? 0.2 : 86400,
                    seed == 1 ? 7.0 : 0};
    check_targets_agree(shot);
    // An edge that covers half of a pixel may go to either side.
    const Picture expected = draw_scene(shot, nullptr, Engine("reference")).depth;
    const Picture depth = draw_scene(shot).depth;
    int differing = 0;
    for (int y = 0; y < depth.size.height; ++y) {
      for (int x = 0; x < depth.size.width; ++x) {
        differing +=
            std::abs(sample_at(depth, 0, x, y) / sample_at(expected, 0, x, y) - 1) > 1e-5 ? 1 : 0;
      }
    }
    CHECK(differing < 10);
    ++seed;
  }
}

}  // namespace
}  // namespace hazegen::test
