// What the atmosphere does to a picture. tests/engine/seeing_test.cpp holds it to theory.
#include <doctest/doctest.h>

#include <cmath>

#include "hazegen/error.h"
#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kFrame{96, 64};

Shot through_air(const SharedPicture& picture, Values values = {}) {
  return shot_of(picture, {"seeing-medium"}, std::move(values));
}

SharedPicture flat(const PixelFormat& format, double level, Size size = kFrame) {
  return make_picture(size, format, [=](int, int, int) { return level; });
}

TEST_CASE("an even picture stays even, up to its edges, in weak and strong air") {
  for (const std::string cn2 : {"0", "1e-15", "1.2e-14"}) {
    for (const PixelFormat& format : {kYuv420, kRgba8}) {
      const SharedPicture grey = flat(format, 0.6, {45, 23});
      CHECK(identical(render(through_air(grey, {{"cn2", cn2}})).frame, *grey));
    }
  }
}

TEST_CASE("the blur mixes light, and not the values that encode it") {
  const SharedPicture checks =
      make_picture(kFrame, kGrey8, [](int, int x, int y) { return (x + y) % 2; });
  const auto mixed = [&](const std::string& transfer) {
    const Shot shot = through_air(checks, {{"cn2", "0"}, {"transfer", transfer}});
    return sample_at(render(shot).frame, 0, 48, 32);
  };
  // Half of the light of the highest value, in each curve.
  CHECK(std::abs(mixed("auto") - 187.5) < 2);
  CHECK(std::abs(mixed("linear") - 127.5) < 2);
  CHECK(std::abs(mixed("pq") - 236.3) < 2);
  CHECK(std::abs(mixed("hlg") - 222.3) < 2);
}

/// One lit pixel in each square of `spacing`.
SharedPicture stars(const PixelFormat& format, int spacing, double sky, double star) {
  return make_picture({256, 256}, format, [=](int, int x, int y) {
    return x % spacing == spacing / 2 && y % spacing == spacing / 2 ? star : sky;
  });
}

TEST_CASE("points of light in an sRGB picture keep their light") {
  const Picture frame =
      render(through_air(stars(kGreyFloat, 8, 0, 1), {{"cn2", "0.25e-15"}})).frame;
  const auto light = make_picture(frame.size, kGreyFloat, [&](int, int x, int y) {
    const double value = sample_at(frame, 0, x, y);
    return value < 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  });
  CHECK(std::abs(spread_of(*light, 0).mean * 64 - 1) < 0.03);
}

TEST_CASE("speckle differs from place to place, and leaves no hole around a highlight") {
  Shot shot = through_air(stars(kGreyFloat, 32, 0.18, 1000), {{"transfer", "linear"}});
  const Picture frame = render(shot).frame;
  CHECK(correlation(frame, frame, 0, 128) < 0.8);
  double darkest = 1;
  for (int i = 0; i < frame.size.area(); ++i)
    darkest = std::min(darkest, sample_at(frame, 0, i % 256, i / 256));
  CHECK(darkest > 0.17);
  shot.look.set("cn2", "0");
  const Picture calm = render(shot).frame;
  CHECK(correlation(calm, calm, 0, 128) > 0.95);
}

TEST_CASE("a thin, near object stays as sharp as the lens, wherever it falls") {
  for (const int centre : {40, 43, 44}) {
    const auto pole = [&](double inside, double outside) {
      return make_picture(kFrame, kGreyFloat, [=](int, int x, int) {
        return std::abs(x - centre) < 3 ? inside : outside;
      });
    };
    Shot shot = through_air(pole(0.04, 0.8));
    shot.inputs.depth = pole(0, 1);
    const double seen = sample_at(render(shot).frame, 0, centre, 32);
    shot.look.set("cn2", "0");
    CHECK(std::abs(seen - sample_at(render(shot).frame, 0, centre, 32)) < 0.05);
  }
}

TEST_CASE("a depth of a quarter gives the tilt and the blur of a quarter of the path") {
  const SharedPicture picture = random_picture(kFrame, kRgb8);
  Shot near = through_air(picture);
  near.inputs.depth = flat(kGreyFloat, 0.25);
  const Rendered got = render(near);
  const Rendered weaker = render(through_air(picture, {{"cn2", "0.25e-15"}}));
  CHECK(std::abs(sample_at(got.flow, 0, 9, 9) - sample_at(weaker.flow, 0, 9, 9)) < 1e-4);
  CHECK(Difference(got.frame, weaker.frame).worst() <= 2);
  CHECK(Difference(got.frame, render(through_air(picture)).frame).worst() > 20);
}

TEST_CASE("a mask of 0 is exact, and no light leaks from a holdout") {
  const auto is_left = [](int x) { return x < 40; };
  const SharedPicture left =
      make_picture(kFrame, kGrey8, [&](int, int x, int) { return is_left(x); });
  const SharedPicture noise = random_picture(kFrame, kYuv420);
  Shot masked = through_air(noise, {{"read-noise", "0.1"}});
  masked.inputs.mask = left;
  Shot held = through_air(make_picture(kFrame, kRgb8, [&](int, int x, int) { return is_left(x); }));
  held.inputs.holdout = left;

  const Picture frame = render(masked).frame;
  int changed = 0;
  for (int plane = 0; plane < 3; ++plane) {
    const Size size = frame.planes[plane].size;
    for (int y = 0; y < size.height; ++y) {
      for (int x = size.width * 40 / kFrame.width; x < size.width; ++x) {
        changed += sample_at(frame, plane, x, y) == sample_at(*noise, plane, x, y) ? 0 : 1;
      }
    }
  }
  CHECK(changed == 0);
  CHECK(!identical(frame, *noise));
  CHECK(identical(render(held).frame, *held.inputs.picture));
}

TEST_CASE("the wind carries the tilt to the right, and still air that does not boil stands") {
  // The screen that has most of the detail moves 466 pixels in a metre.
  const auto flow_at = [](const std::string& wind, double time) {
    return flow_of({{"haze", "atmosphere"}, {"crosswind", wind}, {"boil-time", "1000"}}, {512, 256},
                   time);
  };
  const Picture before = flow_at("1", 0);
  const Picture after = flow_at("1", 0.1);
  CHECK(correlation(before, after, 0, 46) > correlation(before, after, 0, 0));
  CHECK(correlation(before, after, 0, 46) > correlation(before, after, 0, -46) + 0.2);
  CHECK(correlation(before, flow_at("0", 0.1), 0) > 0.999);
}

TEST_CASE("shot and read noise have their variances, and are new in each frame and for each seed") {
  const SharedPicture grey = flat(kGreyFloat, 0.25, {128, 128});
  Shot shot =
      through_air(grey, {{"transfer", "linear"}, {"full-well", "1000"}, {"read-noise", "0.02"}});
  const Picture frame = render(shot).frame;
  CHECK(std::abs(spread_of(frame, 0).mean - 0.25) < 1e-3);
  CHECK(std::abs(spread_of(frame, 0).deviation / std::sqrt(0.25 / 1000 + 0.02 * 0.02) - 1) < 0.02);
  CHECK(std::abs(correlation(frame, frame, 0, 1)) < 0.03);
  CHECK(identical(frame, render(shot).frame));
  shot.time = 1.0 / 1000;
  CHECK(std::abs(correlation(frame, render(shot).frame, 0)) < 0.03);
  shot.time = 0;
  shot.look.set("seed", "1");
  CHECK(std::abs(correlation(frame, render(shot).frame, 0)) < 0.03);
}

TEST_CASE("air and pixels outside the valid range are refused, with the flag to change") {
  const auto draw = [](Values values) {
    render(through_air(flat(kGrey8, 0.5, {4, 4}), std::move(values)));
  };
  CHECK_THROWS_WITH_AS(draw({{"cn2", "1e-13"}}), doctest::Contains("--cn2"), UsageError);
  CHECK_THROWS_WITH_AS(draw({{"r0", "0.01"}}), doctest::Contains("--r0"), UsageError);
  CHECK_THROWS_WITH_AS(draw({{"pixel-pitch", "3e-7"}}), doctest::Contains("--pixel-pitch"),
                       UsageError);
  CHECK_THROWS_WITH_AS(draw({{"pixel-pitch", "3e-5"}}), doctest::Contains("--pixel-pitch"),
                       UsageError);
  CHECK_THROWS_WITH_AS(draw({{"pixel-pitch", "1e-5"}, {"path-length", "30000"}, {"cn2", "1e-16"}}),
                       doctest::Contains("--path-length"), UsageError);
  CHECK_NOTHROW(draw({{"r0", "0.0102"}}));
  CHECK_NOTHROW(draw({{"pixel-pitch", "2.4e-5"}}));
}

}  // namespace
}  // namespace hazegen::test
