// The mirage, measured from its flow.
#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kMirageSize{64, 1000};
constexpr int kHorizonRow = 500;

Picture mirage_flow(double kelvins, const std::string& pools) {
  return flow_of({{"haze", "none"},
                  {"horizon", "0.5"},
                  {"fov", "2"},
                  {"mirage", std::to_string(kelvins)},
                  {"mirage-pools", pools}},
                 kMirageSize);
}

/// How much of the reflection each pixel shows, from white sky over black ground.
Picture pool_cover(Values look, double time = 0, Size size = kMirageSize) {
  look.insert(look.begin(), {{"haze", "none"}, {"horizon", "0.5"}, {"fov", "2"}, {"mirage", "40"}});
  const auto view =
      make_picture(size, kGreyFloat, [=](int, int, int y) { return y < size.height * 53 / 100; });
  Shot shot = shot_of(view, {}, look);
  shot.time = time;
  return render(shot).frame;
}

TEST_CASE("the mirage fades out towards the critical angle, and never passes it") {
  for (const double kelvins : {10.0, 40.0}) {
    const double index_drop = 0.08 / 303 - 0.08 / (303 + kelvins);
    const double rows =
        std::sqrt(2 * index_drop) / (2 * std::tan(std::numbers::pi / 180)) * kMirageSize.height;
    for (const std::string pools : {"0", "1"}) {
      const Picture cover = pool_cover(
          {{"mirage", std::to_string(kelvins)}, {"mirage-pools", pools}}, 0, {400, 1000});
      int last = 0;
      for (int y = kHorizonRow; y < kMirageSize.height; ++y) {
        for (int x = 0; x < 400; ++x) last = sample_at(cover, 0, x, y) > 0 ? y : last;
      }
      CHECK(last + 1 - kHorizonRow <= rows + 1);
      CHECK(last + 1 - kHorizonRow > 0.85 * rows);
    }
  }
}

TEST_CASE("pools have no hard edge, even when they are a few rows tall") {
  for (const Size size : {Size{640, 120}, Size{640, 1000}}) {
    const Picture cover = pool_cover({{"mirage-opacity", "1"}, {"mirage-pools", "1"}}, 0, size);
    double steepest = 0;
    for (int y = size.height * 60 / 100; y + 1 < size.height; ++y) {
      for (int x = 0; x + 1 < size.width; ++x) {
        steepest =
            std::max({steepest, std::abs(sample_at(cover, 0, x + 1, y) - sample_at(cover, 0, x, y)),
                      std::abs(sample_at(cover, 0, x, y + 1) - sample_at(cover, 0, x, y))});
      }
    }
    CHECK(steepest > 0.05);
    CHECK(steepest < 0.75);
  }
}

TEST_CASE("pools fade with the opacity, and move as the air does") {
  const auto at_opacity = [](const std::string& opacity) {
    return sample_at(pool_cover({{"mirage-pools", "0"}, {"mirage-opacity", opacity}}), 0, 5, 620);
  };
  CHECK(at_opacity("1") == doctest::Approx(1));
  CHECK(at_opacity("0.3") == doctest::Approx(0.3));
  CHECK(at_opacity("0") == 0);

  const auto outline = [](const Values& look, double time) {
    const Picture cover = pool_cover(look, time, {400, 400});
    return *make_picture({400, 20}, kGreyFloat,
                         [&](int, int x, int y) { return sample_at(cover, 0, x, 245 + y); });
  };
  const Values blown{{"wind", "0.1"}, {"boil-time", "1000"}};
  const Picture before = outline(blown, 0);
  const Picture after = outline(blown, 1);
  const auto change = make_picture({360, 20}, kGreyFloat, [&](int, int x, int y) {
    return sample_at(after, 0, x + 40, y) - sample_at(before, 0, x, y);
  });
  CHECK(spread_of(*change, 0).deviation < 0.01);
  CHECK(correlation(before, after, 0) < 0.5);
  CHECK(correlation(outline({{"wind", "0"}}, 0), outline({{"wind", "0"}}, 2), 0) < 0.6);
  CHECK(identical(outline({{"speed", "0"}}, 0), outline({{"speed", "0"}}, 2)));
}

TEST_CASE("below a vanishing line, what is above appears upside down") {
  const Picture flow = mirage_flow(40, "0");
  const auto source_row = [&](int y) { return y + sample_at(flow, 1, 0, y); };
  CHECK(source_row(kHorizonRow + 2) - source_row(kHorizonRow) == doctest::Approx(2).epsilon(0.02));
  CHECK(source_row(kHorizonRow + 160) - source_row(kHorizonRow + 60) ==
        doctest::Approx(-100).epsilon(0.05));
  CHECK(source_row(kHorizonRow + 80) < kHorizonRow);
}

TEST_CASE("pools leave part of the ground showing") {
  const Picture whole = mirage_flow(40, "0");
  const double unbroken = Difference(mirage_flow(40, "1"), whole).share_within(0.01);
  CHECK(unbroken < 0.99);
  CHECK(unbroken > 0.8);
}

}  // namespace
}  // namespace hazegen::test
