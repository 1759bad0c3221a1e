#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <string>

#include "tests/engine/images.h"

namespace hazegen::test {
namespace {

using Place = std::complex<double>;

constexpr Size kMapSize{203, 117};

Place vector_at(Image& map, Place place) {
  const double x = std::clamp<double>(place.real(), 0, map.size.width - 1);
  const double y = std::clamp<double>(place.imag(), 0, map.size.height - 1);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along = [&](int row) {
    const auto at = [&](int column) {
      return Place(map.at(0, column, row), map.at(1, column, row));
    };
    return at(left) + (at(std::min(left + 1, map.size.width - 1)) - at(left)) * (x - left);
  };
  return along(top) + (along(std::min(top + 1, map.size.height - 1)) - along(top)) * (y - top);
}

bool is_inside(Size size, Place place) {
  return place.real() >= 0 && place.imag() >= 0 && place.real() <= size.width - 1 &&
         place.imag() <= size.height - 1;
}

struct Maps {
  Maps(const Settings& settings, const Engine& engine, double time = 1, Size size = kMapSize)
      : flow(kVectorFloat, size), inverse(kVectorFloat, size), valid(kGreyFloat, size) {
    Image image(kGrey8, size);
    engine.draw(settings, time, {.image = image.view()},
                {.flow = flow.view(), .inverse_flow = inverse.view(), .valid = valid.view()});
  }

  /// Calls visit(place) for each valid pixel, and returns their share of the frame.
  template <class Visit>
  double for_each_valid(const Visit& visit) {
    double count = 0;
    for_each_sample(valid.view(), [&](int /*plane*/, int x, int y) {
      if (valid.at(0, x, y) == 0) return;
      visit(Place(x, y));
      ++count;
    });
    return count / static_cast<double>(valid.size.area());
  }

  Image flow;
  Image inverse;
  Image valid;
};

struct Warp {
  std::string name;
  Settings settings;
  double least_valid;
};

/// The reference takes seconds over the atmosphere's blur, which has no part in the flow.
std::vector<Warp> warps(const Engine& engine) {
  std::vector<Warp> all;
  for (const std::string_view haze : find_param("haze").choices) {
    if (haze == "atmosphere" && engine.target() == "reference") continue;
    all.push_back({std::string(haze), Settings().set("haze", haze), 0.85});
  }
  const auto add = [&](const char* name, double least_valid) -> Settings& {
    all.push_back({name, Settings(), least_valid});
    return all.back().settings;
  };
  add("folds", 0.5).set("strength", 0.02);
  add("far but smooth", 0.6).set("haze", "sine").set("sine-frequency", 6).set("strength", 0.08);
  add("hard mask", 0.9).set("mask", "circle").set("mask-softness", 0).set("strength", 0.002);
  add("mirage", 0.7).set("mirage", 60).set("fov", 2).set("edge", "wrap");
  add("plume", 0.95).add_preset("fire");
  return all;
}

TEST_CASE("where valid, the flow undoes its inverse, and little else than folds is left out") {
  for (const std::string target : {"auto", "reference"}) {
    for (const Warp& warp : warps(Engine(target))) {
      INFO(target, ": ", warp.name);
      Maps maps(warp.settings, Engine(target));
      double worst = 0;
      double worst_reversed = 0;
      int outside = 0;
      int folded = 0;
      const double share = maps.for_each_valid([&](Place pixel) {
        const auto miss = [&](Image& first, Image& second) {
          const Place there = pixel + vector_at(first, pixel);
          outside += is_inside(kMapSize, there) ? 0 : 1;
          return std::abs(there + vector_at(second, there) - pixel);
        };
        worst = std::max(worst, miss(maps.inverse, maps.flow));
        worst_reversed = std::max(worst_reversed, miss(maps.flow, maps.inverse));
        const auto slope = [&](Place step) {
          return step +
                 (vector_at(maps.flow, pixel + step) - vector_at(maps.flow, pixel - step)) / 2.0;
        };
        folded += (std::conj(slope({1, 0})) * slope({0, 1})).imag() > 0 ? 0 : 1;
      });
      CHECK(worst < 0.003);
      CHECK(worst_reversed < 0.501);
      CHECK(outside == 0);
      CHECK(folded == 0);
      CHECK(share > warp.least_valid);
    }
  }
}

TEST_CASE("every target finds the reference's inverse and motion") {
  const Engine reference("reference");
  for (const Warp& warp : warps(reference)) {
    Maps expected(warp.settings, reference);
    Maps next(warp.settings, reference, 1.04);
    Image expected_motion(kVectorFloat, kMapSize);
    reference.motion(expected.flow.view(), next.flow.view(), expected_motion.view());
    for (const std::string& target : available_targets()) {
      INFO(target, ": ", warp.name);
      const Engine engine(target);
      Maps maps(warp.settings, engine);
      Image motion(kVectorFloat, kMapSize);
      engine.motion(expected.flow.view(), next.flow.view(), motion.view());
      double differing = 0;
      const double share = expected.for_each_valid([&](Place pixel) {
        const auto apart = [&](Image& a, Image& b) {
          return std::abs(vector_at(a, pixel) - vector_at(b, pixel)) > 0.05;
        };
        differing +=
            apart(maps.inverse, expected.inverse) || apart(motion, expected_motion) ? 1 : 0;
      });
      // Beside a fold a point is seen in several places, and either may be found.
      CHECK(differing / static_cast<double>(kMapSize.area()) < 0.01);
      CHECK(std::abs(maps.for_each_valid([](Place) {}) - share) < 0.01);
    }
  }
}

TEST_CASE("with no haze everything is valid, at any size") {
  for (const Size size : {Size{1, 1}, Size{1, 9}, Size{9, 1}, Size{2, 2}, Size{64, 3}}) {
    Maps still(Settings().set("haze", "none"), Engine(), 1, size);
    CHECK(still.for_each_valid([](Place) {}) == 1);
    CHECK(still.inverse == Image(kVectorFloat, size));
    Maps moved(Settings().set("strength", 0.25), Engine(), 1, size);
    CHECK(moved.for_each_valid([](Place) {}) < 1);
  }
}

TEST_CASE("maps are the same with a frame, without one, and in any layout") {
  const Settings settings = Settings().add_preset("road").set("strength", 0.004);
  Maps alone(settings, Engine());
  Image image = noise_image(kYuv420, 1, kMapSize);
  Image frame(kYuv420, kMapSize);
  std::vector<float> pairs(2 * kMapSize.area());
  const auto interleaved = ImageView::interleaved(pairs.data(), kMapSize, kVectorFloat);
  Engine().draw(settings, 1, {.image = image.view()},
                {.frame = frame.view(), .inverse_flow = interleaved});
  Image inverse(kVectorFloat, kMapSize);
  copy_image(interleaved, inverse.view());
  CHECK(inverse == alone.inverse);
  CHECK(frame == hazed(settings, image));
  CHECK_THROWS_AS(Engine().draw(settings, 1, {}, {.valid = inverse.view()}), UsageError);
}

TEST_CASE("motion leads to the pixel of the next frame that shows the same point") {
  const Engine engine;
  const Settings settings = Settings().set("strength", 0.002);
  Maps now(settings, engine);
  Maps next(settings, engine, 1.1);
  Image motion(kVectorFloat, kMapSize);
  engine.motion(now.flow.view(), next.flow.view(), motion.view());
  double worst = 0;
  double longest = 0;
  now.for_each_valid([&](Place pixel) {
    const Place there = pixel + vector_at(motion, pixel);
    longest = std::max(longest, std::abs(there - pixel));
    worst = std::max(
        worst, std::abs(there + vector_at(next.flow, there) - pixel - vector_at(now.flow, pixel)));
  });
  CHECK(worst < 0.01);
  CHECK(longest > 0.5);
  CHECK_THROWS_AS(engine.motion(now.flow.view(), next.valid.view(), motion.view()), UsageError);
}

TEST_CASE("what a mirror shows moves within the mirror") {
  // Rows from 20 on reflect those above, and the reflection sinks by a quarter of a pixel.
  const auto reflection = [](float sunk) {
    Image flow(kVectorFloat);
    for (int y = 20; y < flow.size.height; ++y) {
      std::fill_n(&flow.at(1, 0, y), flow.size.width, static_cast<float>(39 - 2 * y) + sunk);
    }
    return flow;
  };
  Image flow = reflection(0);
  Image next = reflection(0.25f);
  for (const std::string target : {"auto", "reference"}) {
    Image motion(kVectorFloat);
    Engine(target).motion(flow.view(), next.view(), motion.view());
    CHECK(motion.at(1, 5, 10) == 0);
    CHECK(motion.at(1, 5, 30) == doctest::Approx(0.25).epsilon(0.002));
  }
}

TEST_CASE("points go to where the hazed frame shows them") {
  for (const std::string target : {"auto", "reference"}) {
    CAPTURE(target);
    const Engine engine(target);
    Maps maps(Settings().set("haze", "fbm").set("strength", 0.02), engine);
    std::vector<Keypoint> points;
    points.reserve(1500);
    for (int i = 0; i < 1500; ++i) points.push_back({10 + i * 0.12, 10 + i % 97 * 0.97});
    std::vector<Keypoint> moved = points;
    engine.carry_points(maps.flow.view(), moved);
    double worst = 0;
    for (size_t i = 0; i < points.size(); ++i) {
      const Place there(moved[i].x, moved[i].y);
      worst = std::max(
          worst, std::abs(there + vector_at(maps.flow, there) - Place(points[i].x, points[i].y)));
    }
    CHECK(worst < 0.005);
    CHECK(std::ranges::all_of(moved, &Keypoint::visible));

    std::array<Keypoint, 4> odd{{{-50, 20}, {NAN, 20}, {1e300, -1e300}, {50, 50, false}}};
    engine.carry_points(maps.flow.view(), odd);
    CHECK(std::ranges::none_of(odd, &Keypoint::visible));
    CHECK(odd[0].x ==
          doctest::Approx(-50 - vector_at(maps.flow, {0, odd[0].y}).real()).epsilon(1e-3));
    CHECK(std::isnan(odd[1].x));
    CHECK(odd[2].x == 1e300);
  }
}

}  // namespace
}  // namespace hazegen::test
