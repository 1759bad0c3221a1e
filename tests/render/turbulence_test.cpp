// Turbulence, measured from its flow.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kScreen{768, 512};

Picture one_ray(Values values, Size size, double time = 0) {
  values.insert(values.end(), {{"diffusion", "0"}, {"shutter", "0"}});
  return flow_of(values, size, time);
}

/// The power of the flow at a wavevector in cycles per pixel, under a Hann window.
double power_at(const Picture& flow, double kx, double ky) {
  const auto basis = [](int count, double k) {
    std::vector<std::complex<double>> terms(count);
    for (int i = 0; i < count; ++i) {
      terms[i] = std::polar(std::pow(std::sin(std::numbers::pi * (i + 0.5) / count), 2),
                            2 * std::numbers::pi * k * i);
    }
    return terms;
  };
  const auto across = basis(flow.size.width, kx);
  const auto down = basis(flow.size.height, ky);
  double power = 0;
  for (const int plane : {0, 1}) {
    std::complex<double> sum;
    for (int y = 0; y < flow.size.height; ++y) {
      const float* const values = flow.planes[plane].row<float>(y);
      std::complex<double> line;
      for (int x = 0; x < flow.size.width; ++x) line += across[x] * static_cast<double>(values[x]);
      sum += line * down[y];
    }
    power += std::norm(sum);
  }
  return power;
}

TEST_CASE("strength is the RMS on each axis, about a mean of zero, at any size") {
  for (const Size size : {kScreen, Size{180, 320}}) {
    const Picture flow = one_ray({{"strength", "0.002"}}, size, 1.7);
    for (const int axis : {0, 1}) {
      const Spread spread = spread_of(flow, axis);
      CHECK(std::abs(spread.deviation / (0.002 * size.width) - 1) < 0.1);
      CHECK(std::abs(spread.mean) < 0.03 * spread.deviation);
    }
  }
}

TEST_CASE("the flow has far less curl than divergence") {
  const Picture flow = one_ray({}, kScreen, 0.4);
  double curl = 0;
  double divergence = 0;
  for (int y = 1; y + 1 < kScreen.height; ++y) {
    for (int x = 1; x + 1 < kScreen.width; ++x) {
      const auto change = [&](int plane, int right, int down) {
        return sample_at(flow, plane, x + right, y + down) -
               sample_at(flow, plane, x - right, y - down);
      };
      curl += std::pow(change(1, 1, 0) - change(0, 0, 1), 2);
      divergence += std::pow(change(0, 1, 0) + change(1, 0, 1), 2);
    }
  }
  CHECK(std::sqrt(curl / divergence) < 0.2);
}

TEST_CASE("between the scales, the power of the flow falls as the wavenumber to the -5/3") {
  // Wavelengths of 8 and 64 pixels, between scales of 4 and 256.
  constexpr int kSeeds = 24;
  constexpr int kHeadings = 12;
  double coarse = 0;
  double fine = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Picture flow =
        one_ray({{"inner-scale", "0.015625"}, {"outer-scale", "1"}, {"seed", std::to_string(seed)}},
                {256, 256});
    for (int i = 0; i < kHeadings; ++i) {
      const auto heading = std::polar(1.0, std::numbers::pi * i / kHeadings);
      coarse += power_at(flow, heading.real() / 64, heading.imag() / 64);
      fine += power_at(flow, heading.real() / 8, heading.imag() / 8);
    }
  }
  CHECK(std::abs(std::log(fine / coarse) / std::log(8.0) + 5.0 / 3) < 0.15);
}

TEST_CASE("the correlation falls to 1/e in the boil time, even after a day") {
  const Values still{{"rise", "0"}, {"wind", "0"}, {"boil-time", "0.5"}};
  for (const double start : {0.0, 86400.0}) {
    const Picture first = one_ray(still, kScreen, start);
    CHECK(correlation(first, one_ray(still, kScreen, start + 0.05), 0) > 0.97);
    CHECK(std::abs(correlation(first, one_ray(still, kScreen, start + 0.5), 0) - std::exp(-1)) <
          0.04);
    CHECK(std::abs(correlation(first, one_ray(still, kScreen, start + 3), 0)) < 0.05);
  }
}

TEST_CASE("in still air the lattice does not show") {
  // Cells of 8 pixels, and each coarser one, repeat within 64 pixels.
  constexpr int kPeriod = 64;
  const Values still{
      {"rise", "0"}, {"wind", "0"}, {"inner-scale", "0.03125"}, {"outer-scale", "0.125"}};
  std::array<std::array<double, kPeriod>, 2> power{};
  double mean = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const Picture flow = one_ray(still, kScreen, frame * 1.7);
    for (int y = 0; y < kScreen.height; ++y) {
      for (int x = 0; x < kScreen.width; ++x) {
        const double square = std::pow(flow.planes[0].row<float>(y)[x], 2);
        power[0][x % kPeriod] += square;
        power[1][y % kPeriod] += square;
        mean += square / kPeriod;
      }
    }
  }
  for (const auto& by_place : power) {
    CHECK(std::ranges::min(by_place) > 0.95 * mean);
    CHECK(std::ranges::max(by_place) < 1.05 * mean);
  }
}

TEST_CASE("small eddies boil faster than large ones") {
  const Values still{{"rise", "0"}, {"wind", "0"}, {"boil-time", "0.5"}, {"outer-scale", "0.25"}};
  const Picture before = one_ray(still, kScreen, 1);
  const Picture after = one_ray(still, kScreen, 1.25);
  const auto fine_part = [](const Picture& flow) {
    return *make_picture({kScreen.width - 1, kScreen.height}, kGreyFloat, [&](int, int x, int y) {
      return sample_at(flow, 0, x + 1, y) - sample_at(flow, 0, x, y);
    });
  };
  CHECK(correlation(before, after, 0) > correlation(fine_part(before), fine_part(after), 0) + 0.2);
}

TEST_CASE("scale multiplies both scales, and stretch lengthens eddies along any direction") {
  CHECK(identical(one_ray({{"scale", "2"}}, kScreen),
                  one_ray({{"inner-scale", "0.032"}, {"outer-scale", "0.2"}}, kScreen)));
  for (const auto& [direction, right, down] :
       {std::tuple{"90", 0, -6}, {"0", 6, 0}, {"45", 4, -4}}) {
    for (const std::string stretch : {"4", "0.25"}) {
      const std::string degrees = direction;
      INFO(degrees, " degrees, stretched by ", stretch);
      const Picture flow = one_ray(
          {{"direction", direction}, {"stretch", stretch}, {"scale", "2"}, {"strength", "0.002"}},
          kScreen);
      const int plane = spread_of(flow, 0).deviation > spread_of(flow, 1).deviation ? 0 : 1;
      const double along = 1 - correlation(flow, flow, plane, right, down);
      const double across = 1 - correlation(flow, flow, plane, -down, right);
      CHECK((stretch == "4" ? across / along : along / across) > 3);
      const double rms = std::hypot(spread_of(flow, 0).deviation, spread_of(flow, 1).deviation);
      CHECK(std::abs(rms / std::sqrt(2) / (0.002 * kScreen.width) - 1) < 0.1);
    }
  }
}

TEST_CASE("the pattern rises, and drifts with the wind") {
  const Values frozen{{"rise", "0.125"}, {"wind", "0.0625"}, {"boil-time", "1000"}};
  const Picture before = one_ray(frozen, kScreen, 1);
  const Picture after = one_ray(frozen, kScreen, 1.25);
  CHECK(correlation(before, after, 0, 12, -24) > 0.99);
  CHECK(std::abs(correlation(before, after, 0, -12, 24)) < 0.2);
}

TEST_CASE("the blur comes in patches") {
  const auto bars = make_picture({256, 128}, kRgb8, [](int, int x, int) { return x % 2; });
  const Values faint{{"strength", "0.0002"}, {"blur", "0.00390625"}, {"blur-shape", "horizontal"},
                     {"blur-taps", "3"},     {"inner-scale", "0.1"}, {"outer-scale", "0.2"}};
  const Difference softened(render(shot_of(bars, {}, faint)).frame, *bars);
  // Full blur turns these bars to grey, 127 levels away.
  CHECK(softened.share_within(20) > 0.15);
  CHECK(softened.share_within(100) < 0.95);
}

}  // namespace
}  // namespace hazegen::test
