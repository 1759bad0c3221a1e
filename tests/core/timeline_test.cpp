#include "core/timeline.h"

#include <doctest/doctest.h>

#include "hazegen/error.h"

namespace hazegen {
namespace {

Timeline timeline_of(std::initializer_list<std::pair<const char*, const char*>> values,
                     double loop = 0) {
  Look look;
  for (const auto& [name, text] : values) look.set(name, text);
  return {look, loop};
}

TEST_CASE("keyframes ease between their values, and hold outside them") {
  const Timeline linear = timeline_of({{"strength", "1:0,3:0.2"}});
  CHECK(linear.at(0).params.strength == 0);
  CHECK(linear.at(1.5).params.strength == doctest::Approx(0.05));
  CHECK(linear.at(9).params.strength == 0.2);
  CHECK(timeline_of({{"strength", "1:0,3:0.2,smooth"}}).at(1.5).params.strength ==
        doctest::Approx(0.03125));
}

TEST_CASE("an animated speed is integrated") {
  const Timeline slowing =
      timeline_of({{"speed", "0:2,2:0"}, {"rise", "0:0,2:1"}, {"boil-time", "0.5"}});
  CHECK(slowing.at(1).motion(&Params::speed).now == doctest::Approx(1.5));
  CHECK(slowing.at(5).motion(&Params::speed).now == doctest::Approx(2));
  CHECK(slowing.at(5).motion(&Params::rise).now == doctest::Approx(2.0 / 3));
  CHECK(slowing.at(5).motion(&Params::boil_time).now == doctest::Approx(4));
}

TEST_CASE("a pattern does not run backwards when its scale is animated") {
  const Timeline loosening = timeline_of({{"sine-frequency", "10:100,11:10"}});
  CHECK(loosening.at(11).motion(&Params::sine_rise).now == doctest::Approx(0.25 * (1000 + 55)));
}

TEST_CASE("a loop starts over, and closes its motions") {
  const Timeline loop = timeline_of({{"rise", "0.9"}}, 4);
  const Motion rise = loop.at(9).motion(&Params::rise);
  CHECK(rise.now == doctest::Approx(0.9));
  CHECK(rise.closed() == doctest::Approx(1));
  CHECK((rise * 0.01).closed() == doctest::Approx(0));
  CHECK((rise * 0.01).closed_cycles() == doctest::Approx(0.25));
}

TEST_CASE("keyframes that would leave a seam in a loop are refused") {
  CHECK_NOTHROW(timeline_of({{"strength", "0:0,1:0.1,2:0"}}, 2));
  CHECK_THROWS_AS(timeline_of({{"strength", "0:0,1:0.1"}}, 2), UsageError);
}

}  // namespace
}  // namespace hazegen
