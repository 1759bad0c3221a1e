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

TEST_CASE("the mirage reaches from the horizon down to the critical angle") {
  for (const double kelvins : {10.0, 40.0}) {
    const double index_drop = 0.08 / 303 - 0.08 / (303 + kelvins);
    const double rows =
        std::sqrt(2 * index_drop) / (2 * std::tan(std::numbers::pi / 180)) * kMirageSize.height;
    const Picture flow = mirage_flow(kelvins, "0");
    int first = kMirageSize.height;
    int last = 0;
    for (int y = 0; y < kMirageSize.height; ++y) {
      if (sample_at(flow, 1, 0, y) == 0) continue;
      first = std::min(first, y);
      last = y;
    }
    CHECK(first >= kHorizonRow);
    CHECK(std::abs(last + 1 - kHorizonRow - rows) <= 1);
  }
}

TEST_CASE("below a vanishing line, what is above appears upside down") {
  const Picture flow = mirage_flow(40, "0");
  const auto source_row = [&](int y) { return y + sample_at(flow, 1, 0, y); };
  CHECK(source_row(kHorizonRow + 8) - source_row(kHorizonRow + 3) ==
        doctest::Approx(5).epsilon(0.02));
  CHECK(source_row(kHorizonRow + 180) - source_row(kHorizonRow + 80) ==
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
