// Float samples, and the maps.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/engine/images.h"

namespace hazegen::test {
namespace {

/// The largest of `value_at(plane, x, y)` in magnitude, or NaN if any is.
template <class ValueAt>
double largest_over(Image& image, const ValueAt& value_at) {
  double largest = 0;
  for_each_sample(image.view(), [&](int plane, int x, int y) {
    const double value = std::abs(value_at(plane, x, y));
    if (std::isnan(value) || value > largest) largest = value;
  });
  return largest;
}

Image mapped(Image image, const std::function<float(float)>& function) {
  for_each_sample(image.view(), [&](int plane, int x, int y) {
    image.at(plane, x, y) = function(image.at(plane, x, y));
  });
  return image;
}

}  // namespace

TEST_CASE("floats are neither clipped nor quantised: the haze is linear in them") {
  const Settings settings =
      Settings().set("strength", 0.03).set("blur", 0.02).set("dispersion", 0.2).set("mirage", 30);
  Image image = noise_image(kRgbFloat);
  Image frame = hazed(settings, image);
  REQUIRE(frame != image);
  // A power of two scales a float exactly.
  for (const float gain : {0x1p20f, -4.0f, 0x1p-30f}) {
    const auto scale = [=](float value) { return value * gain; };
    Image scaled = mapped(image, scale);
    Image got = hazed(settings, scaled);
    CAPTURE(gain);
    CHECK(largest_over(got, [&](int plane, int x, int y) {
            return got.at(plane, x, y) - scale(frame.at(plane, x, y));
          }) == 0);
  }
  // Detail far below a level of 16 bits comes through, to a few roundings of 2⁻²⁴.
  const auto flatten = [](float value) { return 0.75f + value * 0x1p-17f; };
  Image faint = mapped(image, flatten);
  Image got = hazed(settings, faint);
  CHECK(largest_over(got, [&](int plane, int x, int y) {
          return got.at(plane, x, y) - flatten(frame.at(plane, x, y));
        }) < 0x1p-21);
}

TEST_CASE("a sample that is not finite stays put where no haze is, and never spreads") {
  Image image = noise_image(kRgbFloat);
  Image mask(kGreyFloat);
  for_each_sample(mask.view(), [&](int, int x, int y) { mask.at(0, x, y) = x < 30 ? 0 : 1; });
  for (const int x : {29, 50}) {
    image.at(0, x, 10) = NAN;
    image.at(1, x, 20) = INFINITY;
    image.at(2, x, 30) = -INFINITY;
  }
  CHECK(hazed(Settings().set("strength", 0), image) == image);

  Image frame(kRgbFloat);
  Engine().draw(Settings().set("strength", 0.03), 1, {.image = image.view(), .mask = mask.view()},
                {.frame = frame.view()});
  CHECK(std::isnan(frame.at(0, 29, 10)));
  CHECK(frame.at(1, 29, 20) == INFINITY);
  CHECK(frame.at(2, 29, 30) == -INFINITY);
  CHECK(std::isfinite(largest_over(frame, [&](int plane, int x, int y) {
    return std::isfinite(image.at(plane, x, y)) ? frame.at(plane, x, y) : 0;
  })));
}

TEST_CASE("the colour of clear pixels never shows, with or without a holdout") {
  constexpr float kShown = 0.5;
  Image image({.model = ColourModel::kRgb, .depth = kFloatDepth, .alpha = true});
  Image holdout(kGreyFloat);
  for_each_sample(image.view(), [&](int plane, int x, int y) {
    const bool is_clear = (x / 8 + y / 8) % 2 == 0;
    image.at(plane, x, y) = plane == 3 ? (is_clear ? 0.0f : 1.0f) : (is_clear ? 1.0f : kShown);
    holdout.at(0, x, y) = 3 - static_cast<float>(std::hypot(x - 35, y - 18)) / 5;
  });
  for (const ImageView& matte : {ImageView{}, holdout.view()}) {
    Image frame(image.format);
    Engine().draw(Settings().set("haze", "fbm").set("strength", 0.05), 1,
                  {.image = image.view(), .holdout = matte}, {.frame = frame.view()});
    // Alpha under 2⁻¹⁷ counts as clear, in the clean plate and again in the frame.
    CHECK(largest_over(frame, [&](int plane, int x, int y) {
            return plane == 3 ? 0 : (frame.at(plane, x, y) - kShown) * frame.at(3, x, y);
          }) < 0x1p-16);
  }
}

TEST_CASE("the maps describe the tilt, and asking for them changes nothing") {
  // Each pixel holds its own position, which either filter reproduces between pixels.
  Image ramp(kRgbFloat);
  for_each_sample(ramp.view(), [&](int plane, int x, int y) {
    ramp.at(plane, x, y) = static_cast<float>(plane == 0 ? x : y);
  });
  const Settings settings = Settings().set("strength", 0.02).set("mask", "circle");
  Image frame(kRgbFloat);
  Image clean(kRgbFloat);
  Image tilt(kRgbFloat);
  Image flow(kVectorFloat);
  Image st_map(kVectorFloat);
  Image mask(kGreyFloat);
  Image blur(kGreyFloat);
  Engine().draw(settings, 1, {.image = ramp.view()},
                {frame.view(), clean.view(), flow.view(), st_map.view(), mask.view(), tilt.view(),
                 blur.view()});
  CHECK(frame == hazed(settings, ramp));
  CHECK(clean == ramp);
  CHECK(largest_over(flow, [&](int axis, int x, int y) { return flow.at(axis, x, y); }) > 0.2);

  const auto seen = [&](int axis, int x, int y) {
    return ramp.at(axis, x, y) + flow.at(axis, x, y);
  };
  CHECK(largest_over(flow, [&](int axis, int x, int y) {
          const double last = (axis == 0 ? kImageSize.width : kImageSize.height) - 1;
          const double position = seen(axis, x, y);
          return position > 1 && position < last - 1 ? tilt.at(axis, x, y) - position : 0;
        }) < 1e-3);
  CHECK(largest_over(st_map, [&](int axis, int x, int y) {
          const double centre = seen(axis, x, y) + 0.5;
          return st_map.at(axis, x, y) -
                 (axis == 0 ? centre / kImageSize.width : 1 - centre / kImageSize.height);
        }) < 1e-6);
  CHECK(mask.at(0, 35, 18) == 1);
  CHECK(blur.at(0, 35, 18) > 0);
  for (Image* map : {&mask, &blur, &flow}) CHECK(map->at(0, 0, 0) == 0);
}

}  // namespace hazegen::test
