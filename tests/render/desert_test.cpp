// What the desert must show, measured from its frames.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kDesertSize{320, 180};
constexpr Size kDesertShapes[] = {kDesertSize, {101, 180}, {120, 120}, {280, 120}};

Rendered desert_with(const Values& values, Size size = kDesertSize, double time = 0) {
  return render({make_look({"noon"}, values), {size, kRgb8}, time});
}

/// Paints one material a green that nothing else has, in clear air.
Picture desert_keyed(const std::string& colour, Size size, int seed = 0) {
  return desert_with(
             {{colour, "0,1,0"}, {"dust", "0"}, {"horizon", "0.4"}, {"seed", std::to_string(seed)}},
             size)
      .clean;
}

bool is_keyed(const Picture& picture, int x, int y) {
  return sample_at(picture, 1, x, y) >
         3 * std::max(sample_at(picture, 0, x, y), sample_at(picture, 2, x, y)) / 2;
}

int keyed_in_row(const Picture& picture, int y, int first, int last) {
  int count = 0;
  for (int x = std::max(first, 0); x < std::min(last, picture.size.width); ++x)
    count += is_keyed(picture, x, y) ? 1 : 0;
  return count;
}

TEST_CASE("the desert's presets agree with the reference in every shape of frame") {
  int seed = 0;
  for (const std::string preset : {"noon", "sunset", "telephoto"}) {
    for (const Size size : kDesertShapes) {
      INFO(preset, " at ", size.width, "x", size.height);
      const double loop_period = seed % 2 == 0 ? 0 : 6;
      check_targets_agree({make_look({preset}, {{"seed", std::to_string(seed++)}}),
                           {size, kYuv420},
                           2.5,
                           loop_period});
    }
  }
}

TEST_CASE("the desert's finest detail, which only a tall frame resolves, agrees too") {
  check_targets_agree({make_look({"noon"}), {{45, 2160}, kRgb8}});
  // Squeezed pixels cover the whole of a wide landscape.
  check_targets_agree({make_look({"noon"}, {{"strength", "0"}}), {{61, 2160}, kRgb8, 63}});
}

TEST_CASE("the sun is round, and its bloom fades in all channels at once") {
  constexpr Size kSize{401, 201};
  const Picture sky = desert_with({{"sun-x", "0.5"},
                                   {"sun-y", "0.5"},
                                   {"horizon", "0.05"},
                                   {"zoom", "0.5"},
                                   {"sun-size", "0.1"},
                                   {"sun-core", "0.0003"},
                                   {"sun-colour", "1,1,1"},
                                   {"cloud-opacity", "0"},
                                   {"cloud-cover", "0"}},
                                  kSize)
                          .clean;
  const auto radius = [&](int right, int down) {
    int steps = 0;
    while (sample_at(sky, 0, 200 + steps * right, 100 + steps * down) >= 250) ++steps;
    return steps;
  };
  CHECK(radius(1, 0) == 20);
  CHECK(radius(0, -1) == 20);
  for (int plane = 0; plane < 3; ++plane) {
    CHECK(sample_at(sky, plane, 224, 100) < 250);
    CHECK(sample_at(sky, plane, 224, 100) > sample_at(sky, plane, 250, 100));
  }
}

TEST_CASE("the sky is deep above and warm at the horizon") {
  const Picture sky = desert_with({{"cloud-opacity", "0"}}).clean;
  const auto warmth = [&](int y) { return sample_at(sky, 0, 160, y) - sample_at(sky, 2, 160, y); };
  CHECK(warmth(0) < -100);
  CHECK(warmth(108) > 20);
}

TEST_CASE("the road narrows in proportion towards the horizon") {
  const Picture road = desert_keyed("road-colour", {640, 360});
  const auto width_at = [&](int below) { return keyed_in_row(road, 216 + below, 0, 640); };
  REQUIRE(width_at(60) > 100);
  CHECK(width_at(120) == doctest::Approx(2 * width_at(60)).epsilon(0.1));
  CHECK(width_at(-5) == 0);
}

TEST_CASE("saguaros stand on both sides of the road, and never on it") {
  for (int seed = 0; seed < 12; ++seed) {
    const Size size = kDesertShapes[seed % 4];
    INFO("seed ", seed);
    const Picture plants = desert_keyed("cactus-colour", size, seed);
    const int horizon = size.height * 3 / 5;
    const int middle = size.width / 2;
    CHECK(keyed_in_row(plants, horizon - 5, 0, middle) > 0);
    CHECK(keyed_in_row(plants, horizon - 5, middle, size.width) > 0);
    int on_road = 0;
    for (int below = 1; horizon + below < size.height; ++below) {
      on_road += keyed_in_row(plants, horizon + below, middle - below * 13 / 10, middle + below);
    }
    CHECK(on_road == 0);
  }
}

TEST_CASE("no edge against the sky takes less than a pixel and a third") {
  const Picture picture = desert_with({{"sky-low", "1,1,1"},
                                       {"sky-middle", "1,1,1"},
                                       {"sky-high", "1,1,1"},
                                       {"cactus-colour", "0,0,0"},
                                       {"mountain-low", "0,0,0"},
                                       {"mountain-high", "0,0,0"},
                                       {"dust", "0"}},
                                      {640, 360})
                              .clean;
  double steepest = 0;
  for (int y = 1; y < 220; ++y) {
    for (int x = 1; x < 640; ++x) {
      const double level = sample_at(picture, 2, x, y);
      steepest = std::max({steepest, std::abs(level - sample_at(picture, 2, x - 1, y)),
                           std::abs(level - sample_at(picture, 2, x, y - 1))});
    }
  }
  CHECK(steepest > 100);
  CHECK(steepest < 255 * 0.75);
}

TEST_CASE("only the clouds move in the clean desert, and a seed changes the land") {
  const Values clear{{"cloud-cover", "0"}};
  CHECK(identical(desert_with(clear).clean, desert_with(clear, kDesertSize, 5).clean));
  CHECK_FALSE(identical(desert_with({}).clean, desert_with({}, kDesertSize, 5).clean));
  const Picture other = desert_with({{"cloud-cover", "0"}, {"seed", "2"}}).clean;
  CHECK(Difference(desert_with(clear).clean, other).share_within(2) < 0.75);
}

TEST_CASE("the haze is strongest in the distance, where the road has a mirage") {
  const Picture flow = desert_with({}, {640, 360}).flow;
  const auto mask_at = [&](int y) { return sample_at(flow, 2, 320, y); };
  CHECK(mask_at(223) > 0.95);
  CHECK(mask_at(260) < 0.6);
  CHECK(mask_at(359) == 0);
  int mirrored = 0;
  for (int y = 224; y < 240; ++y) mirrored += y + sample_at(flow, 1, 320, y) < 222 ? 1 : 0;
  CHECK(mirrored >= 3);
}

TEST_CASE("every parameter of the sky and the land that is not the classic scene's has an effect") {
  for (const ParamSpec& param : param_table()) {
    if ((param.group != "Sky" && param.group != "Weather" && param.group != "Land") ||
        param.help.ends_with("(classic)")) {
      continue;
    }
    INFO(param.name);
    const auto with = [&](const std::string& colour, double share) {
      const std::string value = param.type == ParamType::kColour
                                    ? colour
                                    : std::to_string(std::lerp(param.min, param.max, share));
      return desert_with({{std::string(param.name), value}}, kDesertSize, 3).clean;
    };
    CHECK(Difference(with("0,1,0", 0.05), with("1,0,1", 0.6)).worst() > 20);
  }
}

}  // namespace
}  // namespace hazegen::test
