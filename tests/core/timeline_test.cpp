#include "core/timeline.h"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <complex>

#include "hazegen/error.h"

namespace hazegen {
namespace {

Timeline timeline_of(std::initializer_list<std::pair<const char*, const char*>> values) {
  Look look;
  for (const auto& [name, text] : values) look.set(name, text);
  return Timeline(look);
}

TEST_CASE("keyframes ease between their values, and hold outside them") {
  const Timeline linear = timeline_of({{"strength", "1:0,3:0.2"}});
  CHECK(linear.at(0).params.haze.strength == 0);
  CHECK(linear.at(1.5).params.haze.strength == doctest::Approx(0.05));
  CHECK(linear.at(9).params.haze.strength == 0.2);
  CHECK(timeline_of({{"strength", "1:0,3:0.2,smooth"}}).at(1.5).params.haze.strength ==
        doctest::Approx(0.03125));
}

TEST_CASE("an animated speed is integrated") {
  const Timeline slowing =
      timeline_of({{"speed", "0:2,2:0"}, {"rise", "0:0,2:1"}, {"boil-time", "0.5"}});
  CHECK(slowing.at(1).motion("speed").now == doctest::Approx(1.5));
  CHECK(slowing.at(5).motion("speed").now == doctest::Approx(2));
  CHECK(slowing.at(5).motion("rise").now == doctest::Approx(2.0 / 3));
  CHECK(slowing.at(5).motion("boil-time").now == doctest::Approx(4));
}

TEST_CASE("a keyframed boil-time gives the closed form of its integral") {
  constexpr double kFrom = 0.05;
  constexpr double kChange = 19.95;
  const Timeline linear = timeline_of({{"boil-time", "0:0.05,10:20"}});
  const Timeline smooth = timeline_of({{"boil-time", "0:0.05,10:20,smooth"}});

  // The eased period is a cubic in s = t / 10, whose reciprocal splits into partial fractions.
  const auto period = [=](std::complex<double> s) {
    return kFrom + kChange * s * s * (3. - 2. * s);
  };
  const auto slope = [=](std::complex<double> s) { return kChange * 6. * s * (1. - s); };
  std::array<std::complex<double>, 3> roots{{{1.5, 0}, {0, 0.03}, {0, -0.03}}};
  for (auto& root : roots) {
    for (int step = 0; step < 50; ++step) root -= period(root) / slope(root);
  }
  for (double time = 0.01; time <= 10; time *= 1.3) {
    CAPTURE(time);
    const double straight = 10 / kChange * std::log1p(kChange * time / 10 / kFrom);
    CHECK(linear.at(time).motion("boil-time").now == doctest::Approx(straight).epsilon(1e-8));
    std::complex<double> eased = 0;
    for (const auto& root : roots) eased += 10. * std::log(1. - time / 10 / root) / slope(root);
    CHECK(smooth.at(time).motion("boil-time").now == doctest::Approx(eased.real()).epsilon(1e-8));
  }
  const double rate =
      (smooth.at(9.001).motion("boil-time").now - smooth.at(8.999).motion("boil-time").now) / 0.002;
  CHECK(rate == doctest::Approx(1 / period(0.9).real()).epsilon(1e-5));
}

TEST_CASE("a loop that starts late reads its keyframes over its own span") {
  const Timeline late = timeline_of(
      {{"start", "3"}, {"duration", "2"}, {"strength", "3:0,4:0.03,5:0"}, {"rise", "3:0,5:1"}});
  CHECK(late.at(4, 2).params.haze.strength == doctest::Approx(0.03));
  CHECK(late.at(3.5, 2).params.haze.strength == doctest::Approx(0.015));
  CHECK(late.at(6, 2).params.haze.strength == doctest::Approx(0.03));
  // Positions count from time 0, which falls where the keyframes' time 4 does.
  CHECK(late.at(4.5, 2).motion("rise").per_loop == doctest::Approx(1));
  CHECK(late.at(4.5, 2).motion("rise").now == doctest::Approx(0.3125));
  CHECK(late.at(3.5, 2).motion("rise").now == doctest::Approx(0.75 + 0.0625));

  const Timeline early =
      timeline_of({{"start", "2"}, {"duration", "2"}, {"strength", "0:0,1:0.03,2:0"}});
  CHECK(early.at(3, 2).params.haze.strength == doctest::Approx(0.03));
}

TEST_CASE("a pattern does not run backwards when its scale is animated") {
  const Timeline loosening = timeline_of({{"sine-frequency", "10:100,11:10"}});
  CHECK(loosening.at(11).motion("sine-rise").now == doctest::Approx(0.25 * (1000 + 55)));
}

TEST_CASE("a loop starts over, and closes its motions") {
  const Timeline loop = timeline_of({{"rise", "0.9"}});
  const Motion rise = loop.at(9, 4).motion("rise");
  CHECK(rise.now == doctest::Approx(0.9));
  CHECK(rise.closed() == doctest::Approx(1));
  CHECK((rise * 0.01).closed() == doctest::Approx(0));
  CHECK((rise * 0.01).closed_cycles() == doctest::Approx(0.25));
}

TEST_CASE("keyframes that would leave a seam in a loop are refused") {
  CHECK_NOTHROW(timeline_of({{"strength", "0:0,1:0.1,2:0"}}).at(0, 2));
  CHECK_THROWS_AS(timeline_of({{"strength", "0:0,1:0.1"}}).at(0, 2), UsageError);
}

}  // namespace
}  // namespace hazegen
