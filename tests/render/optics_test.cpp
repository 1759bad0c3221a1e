// What masks, holdouts, alpha and dispersion promise.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kOpticsSize{120, 80};
constexpr PixelFormat kRgba16{.model = ColourModel::kRgb, .depth = 16, .alpha = true};

Values strong_haze(Values more = {}) {
  more.insert(more.begin(), {{"strength", "0.03"},
                             {"inner-scale", "0.1"},
                             {"outer-scale", "0.3"},
                             {"blur", "0.01"},
                             {"blur-shape", "round"},
                             {"dispersion", "0.3"}});
  return more;
}

/// Counts the samples of a plane for which `condition(x, y)` holds.
template <class Condition>
int count_samples(const Picture& picture, int plane, const Condition& condition) {
  int count = 0;
  for (int y = 0; y < picture.planes[plane].size.height; ++y) {
    for (int x = 0; x < picture.planes[plane].size.width; ++x) count += condition(x, y) ? 1 : 0;
  }
  return count;
}

TEST_CASE("at strength 0 every sample passes through") {
  for (const PixelFormat& format : {kYuv420, kRgb8, kRgba8, kRgba16}) {
    // Clear pixels keep their hidden colours too.
    const auto picture = make_picture(kOpticsSize, format, [](int plane, int x, int y) {
      return (x * 7 + y * 13 + plane * 5) % 11 / 10.0;
    });
    for (const std::string haze : {"none", "fbm", "sine", "voronoi", "turbulence", "plume"}) {
      const Shot shot = shot_of(picture, {}, strong_haze({{"strength", "0"}, {"haze", haze}}));
      for (const std::string& target : available_targets())
        CHECK(identical(render(shot, target).frame, *picture));
    }
  }
}

TEST_CASE("where the mask is 0 every sample passes through, and elsewhere the haze acts") {
  for (const std::string mask : {"horizon", "lower", "circle", "distance"}) {
    for (const std::string invert : {"false", "true"}) {
      INFO(mask, " inverted ", invert);
      const auto picture = random_picture(kOpticsSize, kRgba16);
      Shot shot = shot_of(picture, {},
                          strong_haze({{"mask", mask}, {"mask-invert", invert}, {"mirage", "50"}}));
      shot.inputs.mask =
          make_picture(kOpticsSize, kMatteFormat, [](int, int x, int) { return x > 20; });
      const Rendered out = render(shot);
      const auto changed = [&](int x, int y) {
        return sample_at(out.frame, 0, x, y) != sample_at(*picture, 0, x, y);
      };
      const auto masked = [&](int x, int y) { return sample_at(out.flow, 2, x, y) == 0; };
      CHECK(count_samples(out.frame, 0, masked) >= 21 * kOpticsSize.height);
      CHECK(count_samples(out.frame, 0,
                          [&](int x, int y) { return masked(x, y) && changed(x, y); }) == 0);
      CHECK(count_samples(out.frame, 0, changed) > 1000);
    }
  }
}

TEST_CASE("the haze grows as the square root of the depth") {
  Shot shot = shot_of(random_picture(kOpticsSize, kRgb8), {"sine"});
  const double full = sample_at(render(shot).flow, 0, 5, 5);
  shot.inputs.depth = make_picture(kOpticsSize, kMatteFormat, [](int, int, int) { return 0.36; });
  CHECK(sample_at(render(shot).flow, 0, 5, 5) / full == doctest::Approx(0.6).epsilon(1e-4));
  shot.look.set("depth-invert", "true");
  CHECK(sample_at(render(shot).flow, 0, 5, 5) / full == doctest::Approx(0.8).epsilon(1e-4));
}

TEST_CASE("a holdout stays sharp, and its colours stay in it") {
  const auto inside = [](int x, int y) { return std::hypot(x - 15, y - 41) < 17; };
  for (const PixelFormat& format : {kRgb8, kYuv420}) {
    const auto with_foreground = [&](double level) {
      return make_picture(kOpticsSize, format, [&](int plane, int x, int y) {
        const int far = format.is_chroma(plane) ? 1 : 0;
        const int left = x << far;
        const int top = y << far;
        const bool touched = inside(left, top) || inside(left + far, top) ||
                             inside(left, top + far) || inside(left + far, top + far);
        return touched ? level : 0.5 + 0.2 * std::sin(x + 2.0 * y);
      });
    };
    for (const std::string edge : {"mirror", "wrap"}) {
      const auto hazed = [&](const SharedPicture& picture) {
        Shot shot = shot_of(picture, {}, strong_haze({{"edge", edge}, {"mirage", "60"}}));
        shot.inputs.holdout = make_picture(kOpticsSize, kMatteFormat,
                                           [&](int, int x, int y) { return inside(x, y); });
        return render(shot).frame;
      };
      const SharedPicture black = with_foreground(0);
      const SharedPicture white = with_foreground(1);
      const Picture on_black = hazed(black);
      const Picture on_white = hazed(white);
      CHECK(Difference(on_black, *black).share_within(2) < 0.5);
      for (int plane = 0; plane < 3; ++plane) {
        // The two differ where their inputs do, by as much, and nowhere else.
        CHECK(count_samples(on_black, plane, [&](int x, int y) {
                return sample_at(on_white, plane, x, y) - sample_at(on_black, plane, x, y) !=
                       sample_at(*white, plane, x, y) - sample_at(*black, plane, x, y);
              }) == 0);
      }
    }
  }
}

TEST_CASE("a soft holdout fades the haze as it fades, and leaks no colour") {
  const auto matte = [](int x, int y) {
    return std::clamp((30 - std::hypot(x - 60, y - 40)) / 14, 0.0, 1.0);
  };
  const auto texture = [](int x, int y) { return 0.5 + 0.2 * std::sin(x / 2.0 + y / 3.0); };
  // A red foreground over grey, so that red less green is the foreground's share.
  const auto picture = make_picture(kOpticsSize, kRgbFloat, [&](int plane, int x, int y) {
    return std::lerp(texture(x, y), plane == 0 ? 1.0 : 0.0, matte(x, y));
  });
  Shot shot = shot_of(picture, {}, {{"strength", "0.03"}, {"scale", "6"}});
  shot.inputs.holdout =
      make_picture(kOpticsSize, kGreyFloat, [&](int, int x, int y) { return matte(x, y); });
  const Rendered out = render(shot);
  const auto count = [&](const auto& condition) { return count_samples(out.frame, 0, condition); };
  CHECK(count([&](int x, int y) {
          const double red = sample_at(out.frame, 0, x, y) - sample_at(out.frame, 1, x, y);
          return std::abs(red - matte(x, y)) > 0.02;
        }) == 0);
  CHECK(count([&](int x, int y) {
          return std::abs(sample_at(out.flow, 2, x, y) - (1 - matte(x, y))) > 0.031;
        }) == 0);
  // The haze reaches right up to the matte, and into its feather.
  const auto is_near = [&](int x, int y) { return std::abs(std::hypot(x - 60, y - 40) - 29) < 3; };
  CHECK(count([&](int x, int y) {
          return is_near(x, y) &&
                 std::abs(sample_at(out.frame, 1, x, y) - sample_at(*picture, 1, x, y)) > 0.01;
        }) > 0.8 * count(is_near));
}

TEST_CASE("dispersion gives a title with alpha the fringes that it gives the same title on black") {
  const auto shape = [](int x, int y) { return x / 15 % 2 == 0 && y / 20 % 2 == 0 ? 1.0 : 0.0; };
  const Values look{
      {"strength", "0.02"}, {"scale", "8"}, {"dispersion", "0.6"}, {"filter", "linear"}};
  const auto title = make_picture(
      kOpticsSize, kRgba8, [&](int plane, int x, int y) { return plane < 3 ? 1 : shape(x, y); });
  const auto flat =
      make_picture(kOpticsSize, kRgb8, [&](int, int x, int y) { return shape(x, y); });
  const Picture hazed = render(shot_of(title, {}, look)).frame;
  const auto on_black = make_picture(kOpticsSize, kRgb8, [&](int plane, int x, int y) {
    return sample_at(hazed, plane, x, y) * sample_at(hazed, 3, x, y) / (255 * 255);
  });
  CHECK(Difference(*on_black, render(shot_of(flat, {}, look)).frame).worst() <= 1);
  for (const int fringe : {0, 2}) {
    CHECK(count_samples(*on_black, 0, [&](int x, int y) {
            return sample_at(*on_black, fringe, x, y) > sample_at(*on_black, 1, x, y) + 60;
          }) > 100);
  }
}

TEST_CASE("clear pixels lend no colour to a warped edge") {
  const auto white_on_clear_black =
      make_picture(kOpticsSize, kRgba8, [](int, int x, int) { return x / 10 % 2; });
  const Picture frame =
      render(shot_of(white_on_clear_black, {}, strong_haze({{"dispersion", "0"}}))).frame;
  const auto partly_clear = [&](int x, int y) {
    return sample_at(frame, 3, x, y) > 8 && sample_at(frame, 3, x, y) < 247;
  };
  CHECK(count_samples(frame, 3, partly_clear) > 500);
  CHECK(count_samples(frame, 0, [&](int x, int y) {
          return partly_clear(x, y) && sample_at(frame, 0, x, y) < 255;
        }) == 0);
}

TEST_CASE("dispersion scales the displacement for red and blue, and leaves green") {
  const auto picture = random_picture(kOpticsSize, kRgb8);
  const auto frame = [&](const std::string& strength, const std::string& dispersion) {
    return render(shot_of(picture, {"sine"}, {{"strength", strength}, {"dispersion", dispersion}}))
        .frame;
  };
  const Picture split = frame("0.02", "0.5");
  int plane = 0;
  for (const std::string strength : {"0.01", "0.02", "0.03"}) {
    const Picture plain = frame(strength, "0");
    CHECK(count_samples(split, plane, [&](int x, int y) {
            return std::abs(sample_at(split, plane, x, y) - sample_at(plain, plane, x, y)) > 1;
          }) == 0);
    ++plane;
  }
}

TEST_CASE("the direction turns the displacement with it") {
  const auto flow =
      render(shot_of(random_picture(kOpticsSize, kRgb8), {"sine"}, {{"direction", "0"}})).flow;
  CHECK(count_samples(flow, 0, [&](int x, int y) { return sample_at(flow, 0, x, y) != 0; }) == 0);
  CHECK(count_samples(flow, 1, [&](int x, int y) {
          return sample_at(flow, 1, x, y) != sample_at(flow, 1, x, 0);
        }) == 0);
  CHECK(sample_at(flow, 1, 0, 0) != sample_at(flow, 1, 1, 0));
}

}  // namespace
}  // namespace hazegen::test
