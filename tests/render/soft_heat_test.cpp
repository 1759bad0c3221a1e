// Soft heat, against the mean of many single rays.
#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "hazegen/text.h"
#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kSoftSize{480, 96};

/// Slanted bars and panes, with edges as hard as a building's.
SharedPicture facade() {
  return make_picture(kSoftSize, kGreyFloat, [](int, int x, int y) {
    return (x + y / 3) % 23 < 4 || (y + x / 5) % 29 < 5 ? 0.2 : 0.8;
  });
}

/// The mean of each plane of `part` over 128 rays. The anchor moves the air under each of them.
Picture mean_of_rays(const Values& look, double diffusion, double shutter,
                     Picture Rendered::*part) {
  constexpr int kRays = 128;
  const SharedPicture picture = facade();
  std::vector<Picture> rays;
  for (int i = 0; i < kRays; ++i) {
    const double radius = diffusion * std::sqrt((i + 0.5) / kRays);
    const double angle = i * std::numbers::pi * (3 - std::sqrt(5.0));
    Shot shot = shot_of(picture, {}, look);
    shot.look.set("diffusion", "0");
    shot.look.set("shutter", "0");
    shot.look.set("anchor-x", format_number(radius * std::cos(angle)));
    shot.look.set("anchor-y", format_number(radius * std::sin(angle) * shot.canvas.aspect()));
    shot.time = 1 + (std::fmod(i * 0.7548777, 1) - 0.5) * shutter;
    rays.push_back(render(shot).*part);
  }
  return *make_picture(kSoftSize, rays[0].format, [&](int plane, int x, int y) {
    double sum = 0;
    for (const Picture& ray : rays) sum += sample_at(ray, plane, x, y);
    return sum / kRays;
  });
}

Rendered softened(Values look, double diffusion, double shutter) {
  look.insert(look.end(),
              {{"diffusion", format_number(diffusion)}, {"shutter", format_number(shutter)}});
  Shot shot = shot_of(facade(), {}, look);
  shot.time = 1;
  return render(shot);
}

double rms_error(const Picture& a, const Picture& b, int plane) {
  const auto error = make_picture(a.size, kGreyFloat, [&](int, int x, int y) {
    return sample_at(a, plane, x, y) - sample_at(b, plane, x, y);
  });
  const Spread spread = spread_of(*error, 0);
  return std::hypot(spread.mean, spread.deviation);
}

TEST_CASE("the flow of every field is the mean over the lens and the exposure") {
  for (const std::string_view field : find_param("haze").choices) {
    if (field == "none") continue;
    CAPTURE(field);
    const Values look{{"haze", std::string(field)}, {"strength", "0.005"},    {"scale", "2"},
                      {"sine-frequency", "25"},     {"voronoi-density", "8"}, {"fbm-scale-y", "3"},
                      {"fbm-cross-scale-y", "3"},   {"wave-frequency", "20"}, {"direction", "10"},
                      {"plume-x", "0.1"},           {"plume-y", "0.3"}};
    const Picture exact = mean_of_rays(look, 0.012, 1.0 / 30, &Rendered::flow);
    const double error = rms_error(softened(look, 0.012, 1.0 / 30).flow, exact, 1);
    CHECK(error < 0.25 * rms_error(softened(look, 0, 0).flow, exact, 1));
    CHECK(error < 0.1 * spread_of(exact, 1).deviation);
  }
}

TEST_CASE("the frame is at least 9 dB nearer to the mean of the rays than one ray is") {
  for (const std::string strength : {"0.004", "0.01"}) {
    CAPTURE(strength);
    const Values look{{"strength", strength}, {"scale", "2"}};
    const Picture exact = mean_of_rays(look, 0.012, 1.0 / 60, &Rendered::frame);
    const double gain = rms_error(softened(look, 0, 0).frame, exact, 0) /
                        rms_error(softened(look, 0.012, 1.0 / 60).frame, exact, 0);
    CHECK(20 * std::log10(gain) > 9);
  }
}

TEST_CASE("a field that displaces along the row blurs only along it") {
  const auto bars = make_picture(kSoftSize, kGreyFloat, [](int, int, int y) { return y % 2; });
  for (const std::string field : {"sine", "voronoi"}) {
    CAPTURE(field);
    Values look{{"haze", field},
                {"strength", "0.01"},
                {"sine-frequency", "25"},
                {"voronoi-density", "12"},
                {"mask", "none"}};
    const Picture exact = mean_of_rays(look, 0.02, 1.0 / 60, &Rendered::frame);
    const double gain = rms_error(softened(look, 0, 0).frame, exact, 0) /
                        rms_error(softened(look, 0.02, 1.0 / 60).frame, exact, 0);
    CHECK(20 * std::log10(gain) > 9);
    look.emplace_back("diffusion", "0.02");
    CHECK(rms_error(render(shot_of(bars, {}, look)).frame, *bars, 0) < 1e-5);
  }
}

TEST_CASE("a blur along the row copies no sharp detail from beside a mask's edge") {
  const int edge = kSoftSize.width / 2;
  const auto bars = make_picture(kSoftSize, kGreyFloat, [](int, int x, int) { return x % 2; });
  Shot shot = shot_of(bars, {},
                      {{"haze", "sine"},
                       {"strength", "0.05"},
                       {"sine-frequency", "100"},
                       {"diffusion", "0.05"},
                       {"mask", "none"}});
  shot.inputs.mask =
      make_picture(kSoftSize, kGreyFloat, [=](int, int x, int) { return x >= edge; });
  const Picture frame = render(shot).frame;
  double farthest_from_grey = 0;
  for (int y = 0; y < kSoftSize.height; ++y) {
    CHECK(sample_at(frame, 0, edge - 1, y) == sample_at(*bars, 0, edge - 1, y));
    for (int x = edge; x < edge + 32; ++x)
      farthest_from_grey = std::max(farthest_from_grey, std::abs(sample_at(frame, 0, x, y) - 0.5));
  }
  CHECK(farthest_from_grey < 0.04);
}

TEST_CASE("with auto, under 1% of the mean flow folds") {
  const auto folded_share = [](const Values& look) {
    const Picture flow = flow_of(look, {960, 400}, 2);
    int folded = 0;
    for (int y = 0; y + 1 < flow.size.height; ++y) {
      for (int x = 0; x + 1 < flow.size.width; ++x) {
        const auto step = [&](int plane, int right, int down) {
          return sample_at(flow, plane, x + right, y + down) - sample_at(flow, plane, x, y);
        };
        const double area =
            (1 + step(0, 1, 0)) * (1 + step(1, 0, 1)) - step(0, 0, 1) * step(1, 1, 0);
        folded += area <= 0 ? 1 : 0;
      }
    }
    return folded / static_cast<double>(flow.size.area());
  };
  for (const std::string strength : {"0.0008", "0.002", "0.003", "0.004", "0.005"}) {
    CAPTURE(strength);
    for (const std::string stretch : {"0.3", "1", "2", "8"}) {
      CAPTURE(stretch);
      CHECK(folded_share({{"strength", strength}, {"stretch", stretch}}) < 0.01);
    }
  }
  CHECK(folded_share({{"strength", "0.005"}, {"diffusion", "0"}, {"shutter", "0"}}) > 0.3);
}

TEST_CASE("auto is one ray for the fields that copy a shader") {
  for (const std::string field : {"sine", "voronoi", "fbm"}) {
    Shot shot = shot_of(facade(), {}, {{"haze", field}, {"strength", "0.01"}});
    shot.time = 1;
    CHECK(identical(render(shot).frame,
                    softened({{"haze", field}, {"strength", "0.01"}}, 0, 0).frame));
  }
}

TEST_CASE("fast air streaks along its path, and does not strobe") {
  const Values rushing{{"rise", "0"}, {"wind", "3"}, {"boil-time", "100"}};
  const Picture flow = softened(rushing, 0, 1.0 / 30).flow;
  // It moves 48 pixels in the exposure. Too few instants would leave a copy every few pixels.
  double last = 1;
  for (int right = 4; right <= 24; right += 4) {
    const double match = correlation(flow, flow, 1, right, 0);
    CHECK(match < last);
    CHECK(match > 0.4);
    last = match;
  }
  CHECK(correlation(flow, flow, 1, 0, 12) < 0.2);
}

TEST_CASE("a round blur is one smooth hump of the stated width, at any radius") {
  const auto dot =
      make_picture({301, 301}, kGreyFloat, [](int, int x, int y) { return x == 150 && y == 150; });
  for (const double radius : {0.004, 0.011, 0.03, 0.05}) {
    CAPTURE(radius);
    const Values look{{"haze", "none"}, {"blur", format_number(radius)}, {"blur-shape", "round"}};
    const Picture frame = render(shot_of(dot, {}, look)).frame;
    double total = 0;
    double moment = 0;
    int peaks = 0;
    for (int x = 1; x < 300; ++x) {
      const auto at = [&](int column) { return sample_at(frame, 0, column, 150); };
      peaks += at(x) > at(x - 1) && at(x) >= at(x + 1) && at(x) > 1e-7 ? 1 : 0;
      for (int y = 0; y < 301; ++y) {
        total += sample_at(frame, 0, x, y);
        moment += sample_at(frame, 0, x, y) * (x - 150) * (x - 150);
      }
    }
    CHECK(peaks == 1);
    CHECK(total == doctest::Approx(1).epsilon(1e-4));
    CHECK(std::abs(std::sqrt(moment) / (0.6124 * radius * 301) - 1) < 0.12);
  }
}

}  // namespace
}  // namespace hazegen::test
