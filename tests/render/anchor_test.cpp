// Fitting the haze to a shot.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kShotSize{240, 200};

/// A field, a mask, a plume and a mirage together.
Values whole_world(std::string_view field, Values more = {}) {
  more.insert(more.begin(), {{"haze", std::string(field)},
                             {"strength", "0.004"},
                             {"scale", "3"},
                             {"diffusion", "0"},
                             {"shutter", "0"},
                             {"mask", "circle"},
                             {"plume", "x=0.4 y=0.3"},
                             {"mirage", "40"},
                             {"fov", "3"},
                             {"horizon", "0.55"}});
  return more;
}

TEST_CASE("the anchor carries the field, mask, horizon, plumes and pools through a pan") {
  for (const std::string_view field : find_param("haze").choices) {
    CAPTURE(field);
    const Picture still = flow_of(whole_world(field), kShotSize, 1);
    const Picture panned = flow_of(
        whole_world(field, {{"anchor-x", "0:0,2:0.2"}, {"anchor-y", "0:0,2:-0.1"}}), kShotSize, 1);
    for (const int plane : {0, 1, 2}) {
      const auto moved = make_picture({200, 180}, kGreyFloat, [&](int, int x, int y) {
        return sample_at(panned, plane, x + 24, y + 10) - sample_at(still, plane, x, y);
      });
      CHECK(spread_of(*moved, 0).deviation < 1e-3 * spread_of(still, plane).deviation);
    }
  }
}

TEST_CASE("a zoom of 3 gives the middle of the frame, three times as large and as far") {
  const Values look = whole_world("turbulence", {{"mirage", "0"}});
  const Picture wide = flow_of(look, {243, 201}, 1);
  const Picture close =
      flow_of(whole_world("turbulence", {{"mirage", "0"}, {"anchor-scale", "3"}}), {243, 201}, 1);
  for (const int plane : {0, 1, 2}) {
    const auto error = make_picture({81, 67}, kGreyFloat, [&](int, int x, int y) {
      return sample_at(close, plane, 3 * x + 1, 3 * y + 1) -
             sample_at(wide, plane, 81 + x, 67 + y) * (plane < 2 ? 3 : 1);
    });
    CHECK(spread_of(*error, 0).deviation < 1e-3);
  }
}

TEST_CASE("a keyframed horizon moves the mask, the mirage and the scene") {
  const auto desert = [](const std::string& horizon) {
    return render({make_look({"noon"}, {{"horizon", horizon}}), {{96, 54}, kRgb8}, 1});
  };
  CHECK(identical(desert("0:0.25,2:0.75").frame, desert("0.5").frame));
  CHECK_FALSE(identical(desert("0.25").flow, desert("0.5").flow));
}

TEST_CASE("the circle is stretched and then turned, without shear") {
  const Values thin{{"mask", "circle"}, {"mask-size", "0.2"}, {"mask-stretch", "3"}};
  const auto mask_at = [&](const std::string& angle, int right, int up) {
    Values look = thin;
    look.emplace_back("mask-angle", angle);
    return sample_at(flow_of(look, {301, 201}), 2, 150 + right, 100 - up);
  };
  for (const int distance : {15, 60, 70}) {
    const int across = distance * 4 / 5;
    const int up = distance * 3 / 5;
    CHECK(mask_at("36.8699", across, up) ==
          doctest::Approx(mask_at("0", distance, 0)).epsilon(1e-3));
    CHECK(mask_at("36.8699", -up, across) ==
          doctest::Approx(mask_at("0", 0, distance)).epsilon(1e-3));
  }
  CHECK(mask_at("0", 50, 0) == 1);
  CHECK(mask_at("0", 0, 20) == 0);
}

TEST_CASE("a turn of the direction bends the air's path, and does not swing it round") {
  const Values turning{
      {"direction", "100:90,101:0"}, {"wind", "0"}, {"boil-time", "1000"}, {"rise", "0.1"}};
  // A quarter turn in a second carries it 0.1·2/π widths along each axis.
  const Size size{314, 200};
  CHECK(correlation(flow_of(turning, size, 100), flow_of(turning, size, 101), 0, 20, -20) > 0.97);
}

}  // namespace
}  // namespace hazegen::test
