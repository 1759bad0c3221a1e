// The atmosphere against theory, for the camera of Hardie et al. (2017), which is the default.
#include <doctest/doctest.h>
#include <hazegen/atmosphere.h>

#include <array>
#include <cmath>
#include <numbers>

#include "tests/engine/images.h"
#include "tests/engine/pupil_monte_carlo.h"

namespace hazegen::test {
namespace {

constexpr double kTau = 2 * std::numbers::pi;

struct Strength {
  double cn2;
  double r0;
  double rms_tilt;  ///< In pixels, on one axis.
};

constexpr std::array<Strength, 6> kStrengths{{{0.1e-15, 0.1901, 0.903},
                                              {0.25e-15, 0.1097, 1.427},
                                              {0.5e-15, 0.0724, 2.018},
                                              {1e-15, 0.0478, 2.854},
                                              {1.5e-15, 0.0374, 3.495},
                                              {2e-15, 0.0315, 4.036}}};

Moment through_air(double cn2) {
  return Settings()
      .set("haze", "atmosphere")
      .set("transfer", "linear")
      .set("cn2", cn2)
      .for_image()
      .at(0);
}

/// Tilt is correlated over the whole frame, so only seeds give independent samples of it.
template <class Visit>
void for_each_seed(Moment moment, int seeds, Image& image, Image* frame, const Visit& visit) {
  const Engine engine;
  Image flow(kVectorFloat, image.size);
  for (int i = 0; i < seeds; ++i, ++moment.params.world.seed) {
    engine.draw(moment, {.image = image.view()},
                {.frame = frame ? frame->view() : ImageView{}, .flow = flow.view()});
    visit(flow);
  }
}

TEST_CASE("r0, D/r0 and the isoplanatic angle follow from the path") {
  for (const Strength& strength : kStrengths) {
    const Seeing seeing({.cn2 = strength.cn2});
    CHECK(std::abs(seeing.r0 - strength.r0) < 1e-4);
    CHECK(std::abs(seeing.d_over_r0 * strength.r0 / 0.2034 - 1) < 2e-3);
  }
  CHECK(std::abs(Seeing({}).isoplanatic_angle - 2.143e-6) < 2e-9);
  CHECK(Seeing({.r0 = 0.1}).r0 == 0.1);
}

TEST_CASE("the RMS tilt is within 5% of theory at each strength") {
  constexpr int kSeeds = 1500;
  Image pixel(kGrey8, {1, 1});
  std::uint32_t first_seed = 0;
  for (const Strength& strength : kStrengths) {
    Moment moment = through_air(strength.cn2);
    moment.params.world.seed = first_seed += kSeeds;
    double squares = 0;
    for_each_seed(moment, kSeeds, pixel, nullptr, [&](Image& flow) {
      squares += std::pow(flow.at(0, 0, 0), 2) + std::pow(flow.at(1, 0, 0), 2);
    });
    CAPTURE(strength.cn2);
    CHECK(std::abs(std::sqrt(squares / (2 * kSeeds)) / strength.rms_tilt - 1) < 0.05);
  }
}

TEST_CASE("the tilt's correlation is within 0.05 of theory, along and across each separation") {
  struct Separation {
    int pixels;
    std::array<double, 2> along_and_across;
  };
  constexpr std::array<Separation, 7> kTheory{{{4, {0.972, 0.989}},
                                               {8, {0.933, 0.971}},
                                               {16, {0.861, 0.933}},
                                               {32, {0.759, 0.870}},
                                               {64, {0.640, 0.781}},
                                               {128, {0.524, 0.678}},
                                               {256, {0.422, 0.572}}}};
  constexpr int kLength = 400;
  for (const int axis : {0, 1}) {
    Image line(kGrey8, axis == 0 ? Size{kLength, 1} : Size{1, kLength});
    std::array<std::array<double, 2>, kTheory.size()> products{};
    std::array<double, 2> squares{};
    for_each_seed(through_air(1e-15), 1200, line, nullptr, [&](Image& flow) {
      for (const int across : {0, 1}) {
        const float* const tilt = &flow.at(axis ^ across, 0, 0);
        for (int at = 0; at + kTheory.back().pixels < kLength; at += 16) {
          squares[across] += tilt[at] * tilt[at];
          for (size_t i = 0; i < kTheory.size(); ++i) {
            products[i][across] += tilt[at] * tilt[at + kTheory[i].pixels];
          }
        }
      }
    });
    for (size_t i = 0; i < kTheory.size(); ++i) {
      for (const int across : {0, 1}) {
        INFO("axis ", axis, ", across ", across, ", ", kTheory[i].pixels, " pixels");
        CHECK(std::abs(products[i][across] / squares[across] -
                       kTheory[i].along_and_across[across]) < 0.05);
      }
    }
  }
}

/// In sixteenths of the lens's cut-off, which are cycles in 32 pixels. Each colour has one grating
/// along each axis.
constexpr std::array kFrequencies{1, 2, 4, 6, 8, 12};

struct Mtfs {
  std::array<double, kFrequencies.size()> long_exposure{};
  std::array<double, kFrequencies.size()> short_exposure{};
};

/// The contrast that is left of each grating: where it was, and where the tilt took it.
Mtfs measure_mtfs(double cn2, int seeds) {
  constexpr int kSide = 64;
  constexpr double kContrast = 0.2;
  const auto wave = [](size_t i, double x, double y) {
    return std::cos(kTau * kFrequencies[i] / 32 * ((i % 2 == 0 ? x : y) + 0.5));
  };
  Image chart(kRgbFloat, {kSide, kSide});
  for_each_sample(chart.view(), [&](int plane, int x, int y) {
    const auto first = 2 * static_cast<size_t>(plane);
    chart.at(plane, x, y) =
        static_cast<float>(0.5 + kContrast * (wave(first, x, y) + wave(first + 1, x, y)));
  });
  Image frame(kRgbFloat, chart.size);
  Mtfs mtfs;
  for_each_seed(through_air(cn2), seeds, chart, &frame, [&](Image& flow) {
    const double weight = 2 / (kContrast * 32 * 4 * seeds);
    for (size_t i = 0; i < kFrequencies.size(); ++i) {
      const float* const values = &frame.at(static_cast<int>(i / 2), 0, 0);
      const float* const shifts = &flow.at(static_cast<int>(i % 2), 0, 0);
      // Whole cycles, on four lines over which the other grating cancels.
      for (const int line : {20, 28, 36, 44}) {
        for (int along = 16; along < 48; ++along) {
          const int at = i % 2 == 0 ? line * kSide + along : along * kSide + line;
          const double moved = along + static_cast<double>(shifts[at]);
          mtfs.long_exposure[i] += (values[at] - 0.5) * wave(i, along, along) * weight;
          mtfs.short_exposure[i] += (values[at] - 0.5) * wave(i, moved, moved) * weight;
        }
      }
    }
  });
  return mtfs;
}

TEST_CASE(
    "the MTF is within 0.03 of theory over a long exposure, and of a Monte Carlo in a short one") {
  const PupilMonteCarlo pupils(400);
  for (const double cn2 : {0.1e-15, 1e-15, 2e-15}) {
    const double d_over_r0 = Seeing({.cn2 = cn2}).d_over_r0;
    const Mtfs measured = measure_mtfs(cn2, 1000);
    for (size_t i = 0; i < kFrequencies.size(); ++i) {
      const double f = kFrequencies[i] / 16.0;
      const double lens = 4 / kTau * (std::acos(f) - f * std::sqrt(1 - f * f));
      const double pixel = std::sin(kTau * f / 4) / (kTau * f / 4);
      const double long_air = std::exp(-3.44 * std::pow(f * d_over_r0, 5.0 / 3));
      const double short_air = pupils.short_exposure_mtf(d_over_r0, kFrequencies[i]);
      INFO("D/r0 ", d_over_r0, ", at ", f, " of the cut-off");
      CHECK(std::abs(measured.long_exposure[i] - lens * pixel * long_air) < 0.03);
      CHECK(std::abs(measured.short_exposure[i] - lens * pixel * short_air) < 0.03);
    }
  }
}

}  // namespace
}  // namespace hazegen::test
