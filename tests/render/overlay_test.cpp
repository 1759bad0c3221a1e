// Titles: in the desert, over a flat scene, and over footage.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/render/scene_frame.h"

namespace hazegen::test {
namespace {

constexpr Size kTitledSize{320, 180};
constexpr int kTitledHorizon = 108;

/// A green block with clear margins, under which the colour is red.
SharedPicture green_block(Size size = {160, 90}, const PixelFormat& format = kRgba8) {
  return make_picture(size, format, [=](int plane, int x, int y) {
    const bool inside = x >= size.width / 10 && x < size.width * 9 / 10 && y >= size.height / 3 &&
                        y < size.height * 2 / 3;
    if (!inside) return plane == 0 && !format.premultiplied ? 1.0 : 0.0;
    return plane % 2 == 1 ? 1.0 : 0.0;
  });
}

Shot titled_desert(Values values) {
  values.insert(values.begin(), {"horizon", "0.4"});
  return {make_look({"noon"}, values), {kTitledSize, kRgb8}};
}

TEST_CASE("in the desert an overlay stands on the ground at its distance, behind nearer things") {
  const Picture bare = draw_scene(titled_desert({})).depth;
  for (const double distance : {30.0, 90.0, 1000.0, 9000.0}) {
    CAPTURE(distance);
    const SceneFrame titled =
        draw_scene(titled_desert({{"overlay-distance", std::to_string(distance)}}), green_block());
    const double foot = kTitledHorizon + 1.7 * 90 / std::tan(0.10472) / distance;
    int shown = 0;
    int wrong = 0;
    for (auto y = static_cast<int>(foot) - 57; y < static_cast<int>(foot) - 1; ++y) {
      for (int x = 35; x < 285; ++x) {
        const double depth = sample_at(titled.depth, 0, x, y);
        shown += depth == distance && is_keyed(titled.clean, x, y) ? 1 : 0;
        wrong += depth != std::min(sample_at(bare, 0, x, y), distance) ? 1 : 0;
      }
    }
    CHECK(shown > 7000);
    CHECK(wrong == 0);
    CHECK(count_keyed(part_of(titled.clean, 0, static_cast<int>(foot) + 2, {320, 10})) == 0);
  }
}

TEST_CASE("an overlay that is placed below the ground comes forward to stand on it") {
  for (const double y : {0.2, 0.4}) {
    CAPTURE(y);
    const SceneFrame titled = draw_scene(
        titled_desert({{"overlay-y", std::to_string(y)}, {"plants", "0"}}), green_block());
    CHECK(count_keyed(titled.clean) == doctest::Approx(256 * 60).epsilon(0.03));
    const double rows_below_horizon = (0.4 - y) * 180 + 30;
    CHECK(sample_at(titled.depth, 0, 200, static_cast<int>((1 - y) * 180)) ==
          doctest::Approx(1.7 * 90 / std::tan(0.10472) / rows_below_horizon).epsilon(0.001));
  }
}

TEST_CASE("an overlay shimmers for its distance, and only a far one shows in the mirage") {
  const auto bars = make_picture({320, 40}, kRgba8, [](int plane, int x, int y) {
    return plane == 3 ? (y < 20 ? 1 : 0) : plane == 1 && x % 8 < 4 ? 1 : 0;
  });
  const auto at = [&](const std::string& distance, const std::string& mirage) {
    return draw_scene(titled_desert({{"overlay-distance", distance},
                                     {"overlay-y", "0.402"},
                                     {"plants", "0"},
                                     {"strength", "0.002"},
                                     {"fov", "6"},
                                     {"mirage", mirage}}),
                      bars);
  };
  const auto shimmer = [&](const std::string& distance) {
    const SceneFrame titled = at(distance, "0");
    return Difference(part_of(titled.frame, 20, 93, {280, 10}),
                      part_of(titled.clean, 20, 93, {280, 10}))
        .psnr();
  };
  CHECK(shimmer("40") > shimmer("200") + 6);
  CHECK(shimmer("200") > shimmer("2000") + 2);

  const auto reflected = [&](const std::string& distance) {
    return count_keyed(part_of(at(distance, "40").frame, 0, kTitledHorizon + 4, {320, 10}));
  };
  CHECK(reflected("2000") > 100);
  CHECK(reflected("40") == 0);
}

TEST_CASE("what is in front of the mirage hides it, and leaves no ghost in it") {
  // A gibbet: a post that crosses the pools, and an arm above the horizon.
  const auto gibbet = make_picture(kTitledSize, kRgba8, [](int plane, int x, int y) {
    const bool is_post = x >= 100 && x < 110 && y >= 90 && y < 130;
    const bool is_arm = x >= 100 && x < 200 && y >= 98 && y < 104;
    return plane % 2 == 1 && (is_post || is_arm) ? 1 : 0;
  });
  const Shot shot = titled_desert({{"overlay-distance", "130"},
                                   {"overlay-y", "0.5"},
                                   {"terrain", "salt-flat"},
                                   {"plants", "0"},
                                   {"haze", "none"},
                                   {"fov", "6"},
                                   {"mirage", "70"}});
  const SceneFrame titled = draw_scene(shot, gibbet);
  const SceneFrame bare = draw_scene(shot);
  const auto beside = [](const Picture& frame) {
    return part_of(frame, 110, kTitledHorizon, {100, 17});
  };
  REQUIRE(Difference(beside(bare.frame), beside(bare.clean)).share_within(3) < 0.7);
  CHECK(Difference(beside(titled.frame), beside(bare.frame)).worst() <= 1);
  const auto post = [](const Picture& frame) {
    return part_of(frame, 100, kTitledHorizon, {10, 17});
  };
  CHECK(identical(post(titled.frame), post(titled.clean)));
}

TEST_CASE("an overlay stays in the world as the camera turns and zooms") {
  const Values small{{"overlay-size", "0.3"}, {"overlay-y", "0.6"}, {"plants", "0"}};
  const auto with = [&](const std::string& name, const std::string& value) {
    Values values = small;
    values.emplace_back(name, value);
    return draw_scene(titled_desert(values), green_block()).clean;
  };
  const int area = count_keyed(with("zoom", "1"));
  REQUIRE(area > 1000);
  CHECK(count_keyed(with("zoom", "2")) == doctest::Approx(4 * area).epsilon(0.06));
  // Five degrees are 75 pixels.
  CHECK(count_keyed(part_of(with("camera-pan", "5"), 44, 0, {82, 180})) ==
        doctest::Approx(area).epsilon(0.03));
  CHECK(count_keyed(with("camera-pan", "180")) == 0);
}

TEST_CASE("on footage an overlay of the frame's size lands pixel for pixel, before the haze") {
  constexpr Size kSize{61, 34};
  const SharedPicture footage = random_picture(kSize, kRgb8);
  const SharedPicture title = random_picture(kSize, kRgba8, 2);
  const auto by_hand = make_picture(kSize, kRgb8, [&](int plane, int x, int y) {
    return std::lerp(sample_at(*footage, plane, x, y), sample_at(*title, plane, x, y),
                     sample_at(*title, 3, x, y) / 255) /
           255;
  });
  const Values hazy{{"strength", "0.02"}};
  const SceneFrame titled = draw_scene(shot_of(footage, {}, hazy), title);
  CHECK(Difference(titled.clean, *by_hand).share_within(0) > 0.999);
  CHECK(identical(titled.frame,
                  draw_scene(shot_of(std::make_shared<Picture>(titled.clean), {}, hazy)).frame));
}

TEST_CASE("an overlay is fitted and placed without distortion, and leaks no hidden colour") {
  const auto black = make_picture({200, 100}, kRgb8, [](int, int, int) { return 0; });
  const auto square =
      make_picture({300, 300}, kRgb8, [](int plane, int, int) { return plane == 1; });
  const Picture fitted = draw_scene(shot_of(black, {}), square).clean;
  CHECK(count_keyed(fitted) == 100 * 100);
  CHECK(spread_of(part_of(fitted, 50, 0, {100, 100}), 1).mean == 255);

  Shot wide_pixels =
      shot_of(black, {}, {{"overlay-size", "0.4"}, {"overlay-x", "0.25"}, {"overlay-y", "0.7"}});
  wide_pixels.canvas.pixel_aspect = 2;
  const Picture placed = draw_scene(wide_pixels, square).clean;
  CHECK(count_keyed(placed) == 20 * 40);
  CHECK(count_keyed(part_of(placed, 40, 10, {20, 40})) == 20 * 40);

  for (const Size size : {Size{37, 21}, Size{999, 500}}) {
    const Picture scaled = draw_scene(shot_of(black, {}), green_block(size)).clean;
    CHECK(is_keyed(scaled, 100, 50));
    CHECK(spread_of(scaled, 0).mean == 0);
  }
  const auto clear = make_picture({9, 9}, kRgba8, [](int plane, int, int) { return plane < 3; });
  CHECK(identical(draw_scene(shot_of(black, {}), clear).clean, *black));
  CHECK(identical(draw_scene(titled_desert({}), clear).frame, draw_scene(titled_desert({})).frame));
}

TEST_CASE("an overlay takes the levels of any format, and leaves the rest of the frame exact") {
  constexpr Size kSize{161, 91};
  constexpr PixelFormat kLight{
      .model = ColourModel::kRgb, .depth = kFloatDepth, .alpha = true, .premultiplied = true};
  const auto check = [&](const PixelFormat& format, const std::vector<double>& green) {
    const SharedPicture footage = random_picture(kSize, format);
    const Picture clean = draw_scene(shot_of(footage, {}), green_block({160, 90}, kLight)).clean;
    for (int plane = 0; plane < format.planes(); ++plane) {
      const auto [width, height] = clean.planes[plane].size;
      CHECK(sample_at(clean, plane, width / 2, height / 2) == doctest::Approx(green[plane]));
      CHECK(sample_at(clean, plane, 2, height / 2) == sample_at(*footage, plane, 2, height / 2));
      CHECK(sample_at(clean, plane, width / 2, 3) == sample_at(*footage, plane, width / 2, 3));
    }
  };
  check(kYuv420, {173, 42, 26});
  check({.depth = 10, .chroma_shift_x = 1, .full_range = false, .kr = 0.299, .kb = 0.114},
        {578, 215, 137});
  check(kGrey8, {182});
  check(kRgba8, {0, 255, 0, 255});
  check(kLight, {0, 1, 0, 1});
}

TEST_CASE("over clear footage, a faint overlay keeps its colour and its alpha") {
  const auto clear = make_picture({8, 8}, kRgba8, [](int plane, int, int) { return plane == 0; });
  const auto faint = make_picture({8, 8}, kRgba8, [](int plane, int, int) {
    return plane == 3 ? 0.2 : plane == 1 ? 1.0 : 0.0;
  });
  CHECK(identical(draw_scene(shot_of(clear, {}), faint).clean, *faint));
}

TEST_CASE("every target draws an overlay in each scene as the reference does") {
  for (const std::string_view scene : find_param("scene").choices) {
    const Shot shot{make_look({}, {{"scene", std::string(scene)}, {"overlay-distance", "100"}}),
                    {{161, 91}, kRgb8},
                    1};
    const SharedPicture title = random_picture({40, 17}, kRgba8);
    const Picture expected = draw_scene(shot, title, Engine("reference")).frame;
    CHECK(Difference(expected, draw_scene(shot).frame).share_within(8) < 0.7);
    for (const std::string& target : available_targets()) {
      INFO(scene, " on ", target);
      CHECK(Difference(draw_scene(shot, title, Engine(target)).frame, expected).share_within(1) >
            0.995);
    }
  }
}

}  // namespace
}  // namespace hazegen::test
