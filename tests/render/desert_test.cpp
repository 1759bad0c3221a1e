// What the desert must show, measured from its frames.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/render/scene_frame.h"

namespace hazegen::test {
namespace {

constexpr Size kDesertSize{320, 180};
constexpr Size kDesertShapes[] = {kDesertSize, {101, 180}, {120, 120}, {280, 120}};

Rendered desert_with(const Values& values, Size size = kDesertSize, double time = 0) {
  return render({make_look({"noon"}, values), {size, kRgb8}, time});
}

/// Paints one material a green that nothing else has, in clear air.
Picture desert_keyed(const std::string& colour, Values values = {}, Size size = kDesertSize) {
  values.insert(values.begin(), {{colour, "0,1,0"}, {"dust", "0"}, {"horizon", "0.4"}});
  return desert_with(values, size).clean;
}

int keyed_in_row(const Picture& picture, int y) {
  return count_keyed(part_of(picture, 0, y, {picture.size.width, 1}));
}

/// The mean column of what is keyed in a row.
double middle_of_keyed(const Picture& picture, int y) {
  double sum = 0;
  for (int x = 0; x < picture.size.width; ++x) sum += is_keyed(picture, x, y) ? x : 0;
  return sum / keyed_in_row(picture, y);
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

TEST_CASE("the desert's mirage agrees through the atmosphere") {
  const Look look = make_look({"noon", "seeing-medium"}, {{"mirage", "70"}, {"fov", "2"}});
  check_targets_agree({look, {{9, 33}, kYuv420}});
}

TEST_CASE("the sun is round, with a darker limb and a bloom that fades in all channels at once") {
  const Picture sky = desert_with({{"sun-x", "0.5"},
                                   {"sun-y", "0.5"},
                                   {"horizon", "0.05"},
                                   {"sun-size", "0.1"},
                                   {"sun-core", "0.0003"},
                                   {"sun-colour", "1,1,1"},
                                   {"glow-colour", "1,0.8,0.5"},
                                   {"plants", "0"},
                                   {"cloud-opacity", "0"},
                                   {"cloud-cover", "0"}},
                                  {401, 201})
                          .clean;
  const auto radius = [&](int right, int down) {
    int steps = 0;
    while (sample_at(sky, 0, 200 + steps * right, 100 + steps * down) >= 245) ++steps;
    return steps;
  };
  CHECK(radius(1, 0) == 20);
  CHECK(radius(0, -1) == 20);
  CHECK(sample_at(sky, 2, 200, 100) >= 254);
  CHECK(sample_at(sky, 2, 218, 100) < 235);
  for (int plane = 0; plane < 2; ++plane) {
    CHECK(sample_at(sky, plane, 223, 100) < 245);
    CHECK(sample_at(sky, plane, 223, 100) > sample_at(sky, plane, 235, 100));
    CHECK(sample_at(sky, plane, 235, 100) > sample_at(sky, plane, 270, 100) + 10);
  }
}

TEST_CASE("the sky is deep above and warm at the horizon") {
  const Picture sky = desert_with({{"cloud-opacity", "0"}}).clean;
  const auto warmth = [&](int y) { return sample_at(sky, 0, 198, y) - sample_at(sky, 2, 198, y); };
  CHECK(warmth(0) < -100);
  CHECK(warmth(108) > 20);
}

TEST_CASE("the road narrows in proportion towards the horizon") {
  const Picture road = desert_keyed("road-colour", {}, {640, 360});
  const auto width_at = [&](int below) { return keyed_in_row(road, 216 + below); };
  REQUIRE(width_at(60) > 100);
  CHECK(width_at(120) == doctest::Approx(2 * width_at(60)).epsilon(0.1));
  CHECK(width_at(-5) == 0);
}

TEST_CASE("the road is straight, winding or gone") {
  const auto bend = [](const std::string& road) {
    const Picture keyed =
        desert_keyed("road-colour", {{"road", road}, {"plants", "0"}}, {640, 360});
    const auto middle = [&](int below) { return middle_of_keyed(keyed, 216 + below); };
    return std::abs(middle(20) - 2 * middle(50) + middle(80));
  };
  CHECK(bend("straight") < 3);
  CHECK(bend("winding") > 10);
  CHECK(count_keyed(desert_keyed("road-colour", {{"road", "none"}})) == 0);
}

TEST_CASE("a road that the seed would wind is straight on a short lap") {
  const auto lap_of = [](const std::string& road, double seconds) {
    const Look look = make_look({"drive"}, {{"seed", "4"}, {"road", road}});
    return render({look, {kDesertSize, kRgb8}, 0, seconds}).clean;
  };
  CHECK(identical(lap_of("auto", 2), lap_of("straight", 2)));
  CHECK(identical(lap_of("auto", 20), lap_of("winding", 20)));
}

TEST_CASE("high in the sky, the clouds are still streaks that lie along the rows") {
  for (const std::string tilt : {"15", "30"}) {
    CAPTURE(tilt);
    const Picture sky = desert_with({{"camera-tilt", tilt}, {"cloud-cover", "0.7"}}).clean;
    constexpr Size kPart{316, 176};
    const auto likeness = [&](int right, int down) {
      return Difference(part_of(sky, 0, 0, kPart), part_of(sky, right, down, kPart)).psnr();
    };
    CHECK(likeness(4, 0) > likeness(0, 4) + 6);
  }
}

TEST_CASE("plants grow more densely as asked, down to none") {
  const auto cover = [](const std::string& plants) {
    return count_keyed(
        part_of(desert_keyed("cactus-colour", {{"plants", plants}}), 0, 108, {320, 72}));
  };
  CHECK(cover("0") == 0);
  CHECK(cover("0.2") > 0);
  CHECK(cover("1") > 1.3 * cover("0.2"));
  CHECK(cover("4") > 1.5 * cover("1"));
}

TEST_CASE("a large plant stands in every shape of frame, and none on the road") {
  for (int seed = 0; seed < 12; ++seed) {
    const Size size = kDesertShapes[seed % 4];
    INFO("seed ", seed);
    const Values land{{"seed", std::to_string(seed)},
                      {"terrain", "mountains"},
                      {"road", "straight"},
                      {"plants", "4"}};
    const Picture plants = desert_keyed("cactus-colour", land, size);
    const int horizon = size.height * 3 / 5;
    CHECK(count_keyed(part_of(plants, 0, 0, {size.width, horizon - size.height / 20})) > 10);

    // Plants may lean over the road's edges, but its middle half is clear.
    const Picture road = desert_keyed("road-colour", land, size);
    int on_road = 0;
    for (int y = horizon + size.height / 12; y < size.height; ++y) {
      const int width = keyed_in_row(road, y) / 2;
      REQUIRE(width > 0);
      on_road += count_keyed(
          part_of(plants, static_cast<int>(middle_of_keyed(road, y)) - width / 2, y, {width, 1}));
    }
    CHECK(on_road == 0);
  }
}

TEST_CASE("on one terrain, the seed still moves the road, the skyline and the large plants") {
  std::vector<double> roads;
  std::vector<double> plants;
  std::vector<Picture> skylines;
  for (int seed = 0; seed < 9; ++seed) {
    Values land{{"seed", std::to_string(seed)}, {"terrain", "mountains"}};
    roads.push_back(middle_of_keyed(desert_keyed("road-colour", land), 120));
    const Picture depth = draw_scene({make_look({"noon"}, land), {kDesertSize, kRgb8}}).depth;
    const float* const row = depth.planes[0].row<float>(108);
    plants.push_back(static_cast<double>(std::min_element(row, row + kDesertSize.width) - row));
    land.emplace_back("plants", "0");
    skylines.push_back(part_of(draw_scene({make_look({"noon"}, land), {kDesertSize, kRgb8}}).depth,
                               0, 80, {320, 28}));
  }
  CHECK(std::ranges::max(roads) - std::ranges::min(roads) > 70);
  CHECK(std::ranges::max(plants) - std::ranges::min(plants) > 150);
  for (size_t i = 1; i < skylines.size(); ++i)
    CHECK(Difference(skylines[i - 1], skylines[i]).share_within(1) < 0.75);
}

TEST_CASE("each terrain is another land, and four seeds in a row show them all") {
  const auto land = [](std::string_view terrain, size_t seed) {
    const Values values{
        {"terrain", std::string(terrain)}, {"seed", std::to_string(seed)}, {"road", "none"}};
    return part_of(desert_with(values).clean, 0, 95, {320, 85});
  };
  const auto& terrains = find_param("terrain").choices;
  for (size_t i = 1; i < terrains.size(); ++i) {
    CHECK(identical(land("auto", i - 1), land(terrains[i], i - 1)));
    for (size_t j = 1; j < i; ++j)
      CHECK(Difference(land(terrains[i], 0), land(terrains[j], 0)).share_within(6) < 0.3);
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
  const auto mask_at = [&](int y) { return sample_at(flow, 2, 402, y); };
  CHECK(mask_at(223) > 0.95);
  CHECK(mask_at(260) < 0.6);
  CHECK(mask_at(359) == 0);
  int mirrored = 0;
  for (int y = 224; y < 240; ++y) mirrored += y + sample_at(flow, 1, 402, y) < 222 ? 1 : 0;
  CHECK(mirrored >= 3);
}

TEST_CASE("every parameter of the sky and the land that is not the classic scene's has an effect") {
  for (const ParamSpec& param : param_table()) {
    if ((param.group != "Sky" && param.group != "Weather" && param.group != "Land") ||
        param.help.ends_with("(classic)") || param.type == ParamType::kChoice) {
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
