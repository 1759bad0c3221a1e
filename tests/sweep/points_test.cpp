#include "sweep/points.h"

#include <set>

#include "hazegen/text.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

std::string axis_values(std::string_view text) {
  const SweepAxis axis(text, SweepMode::kGrid);
  std::string values;
  for (std::uint64_t i = 0; i < axis.size(); ++i) values += (i == 0 ? "" : " ") + axis.value(i);
  return values;
}

void check_sweep_refused(const std::vector<std::string>& varied,
                         std::initializer_list<std::string_view> parts) {
  check_refused([&] { return SweepPoints(varied); }, parts);
}

}  // namespace

TEST_CASE("ranges give clean decimals") {
  CHECK(axis_values("strength=0.02:0.06:3") == "0.02 0.04 0.06");
  CHECK(axis_values("wind=0.3:-0.3:7") == "0.3 0.2 0.1 0 -0.1 -0.2 -0.3");
  CHECK(axis_values("speed=0:1:4") == "0 0.3333333 0.6666667 1");
  CHECK(axis_values("speed=2:5:1") == "2");
  CHECK(axis_values("seed=3:1") == "3 2 1");
  CHECK(axis_values("seed=0:4294967295:2") == "0 4294967295");
  CHECK(axis_values("fps=10:30:3") == "10 20 30");

  const SweepAxis hundredths("speed=0:100:10001", SweepMode::kGrid);
  for (int i = 0; i <= 10000; ++i) REQUIRE(hundredths.value(i) == format_number(i / 100.0));
}

TEST_CASE("listed values take their shortest form") {
  CHECK(axis_values("strength=0.040, 1e-2") == "0.04 0.01");
  CHECK(axis_values("haze=Sine,fbm") == "sine fbm");
  CHECK(axis_values("fps=29.970,30000/1001") == "29.97 30000/1001");
  CHECK(axis_values(R"(sky_low=#ff0000,0\,0\,1)") == "#ff0000 0,0,1");
  CHECK(axis_values(R"(strength=0:0\,1:0.020,0.01)") == "0:0,1:0.02 0.01");
  CHECK(axis_values("encoder-option=g=1,g=2") == "g=1 g=2");
  CHECK(axis_values("holdout=,a.png") == " a.png");
}

TEST_CASE("a bad sweep is refused by name") {
  check_sweep_refused({}, {"--vary"});
  check_sweep_refused({"seed"}, {"NAME=A,B,C"});
  check_sweep_refused({"sed=1"}, {"'seed'"});
  check_sweep_refused({"seed=1", "seed=2"}, {"twice"});
  check_sweep_refused({"input=a.png,"}, {"ends in a comma"});
  check_sweep_refused({"sky-low=0.1,0.2,0.3"}, {R"(R\,G\,B)"});
  check_sweep_refused({"seed=0:10:4"}, {"whole numbers"});
  check_sweep_refused({"strength=0:0,1:0.02"}, {"\\,"});
  for (const char* const values : {"nan", "0,inf", "0:1:3", "nan:0:3", "0:1e999:3", "0,"}) {
    check_sweep_refused({std::string("strength=") + values}, {"strength", "0 to 0.25"});
  }
  for (const char* const values : {"0:1", "0:1:0", "0:1:2.5", "0:1:nan", "0:1:1e18", "0:1:2:3"}) {
    check_sweep_refused({std::string("speed=") + values}, {"FROM:TO:COUNT", "1000000"});
  }
  check_sweep_refused({"seed=0:4294967295", "speed=0:1:1000000", "wind=0:1:1000000"},
                      {"the limit is 1000000"});
  check_refused([] { return SweepPoints({"seed=1,2"}, Sampling{3}); },
                {"--samples", "2 different"});
}

TEST_CASE("a grid's last axis changes fastest") {
  const SweepPoints sweep({"speed=1,2,3", "seed=1,2"});
  CHECK(sweep.size() == 6);
  CHECK(sweep.at(1) == SweepPoints::Point{0, 1});
  CHECK(sweep.at(4) == SweepPoints::Point{2, 0});
}

TEST_CASE("samples are seeded, distinct and spread over their ranges") {
  const std::vector<std::string> varied{"speed=2:4:3", "haze=sine,fbm"};
  const SweepPoints many(varied, Sampling{2000, 5});
  std::set<SweepPoints::Point> points;
  double sum = 0;
  for (std::int64_t i = 0; i < many.size(); ++i) {
    points.insert(many.at(i));
    const double speed = parse_number(many.axes()[0].value(many.at(i)[0])).value_or(0);
    REQUIRE(std::abs(speed - 3) <= 1);
    sum += speed;
  }
  CHECK(points.size() == 2000);
  CHECK(std::abs(sum / 2000 - 3) < 0.05);
  CHECK(SweepPoints(varied, Sampling{10, 5}).at(9) == many.at(9));
  CHECK(SweepPoints(varied, Sampling{10, 6}).at(9) != many.at(9));
}

}  // namespace hazegen::test
