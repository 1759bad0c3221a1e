#include "sweep/points.h"

#include <algorithm>
#include <cmath>
#include <map>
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

SweepPoints grid(const std::vector<std::string>& varied) {
  return SweepPoints(read_axes(varied, SweepMode::kGrid));
}

void check_sweep_refused(const std::vector<std::string>& varied,
                         std::initializer_list<std::string_view> parts) {
  check_refused([&] { return grid(varied); }, parts);
}

/// The values that the samples give each parameter, by its name.
std::map<std::string, std::vector<double>> drawn(const std::vector<std::string>& varied,
                                                 const Sampling& sampling,
                                                 bool is_inner_bounded = false) {
  const std::vector<SweepAxis> axes = read_axes(varied, SweepMode::kSampled);
  const auto number = [&](const SweepPoint& point, std::string_view name) {
    const auto axis = std::ranges::find(axes, name, &SweepAxis::name);
    return parse_number(axis->value(point[axis - axes.begin()])).value();
  };
  const SweepPoints points(axes, sampling, [&](const SweepPoint& point, std::int64_t /*index*/) {
    if (is_inner_bounded && number(point, "inner-scale") > number(point, "outer-scale")) {
      throw UsageError("inner passes outer");
    }
  });
  std::map<std::string, std::vector<double>> values;
  for (std::int64_t i = 0; i < points.size(); ++i) {
    for (const SweepAxis& axis : axes) {
      values[std::string(axis.name())].push_back(number(points.at(i), axis.name()));
    }
  }
  return values;
}

double share_below(const std::vector<double>& values, double limit) {
  const auto count = std::ranges::count_if(values, [=](double value) { return value < limit; });
  return static_cast<double>(count) / static_cast<double>(values.size());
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

TEST_CASE("log ranges have even ratios") {
  CHECK(axis_values("speed=0.01:100:5:log") == "0.01 0.1 1 10 100");
  CHECK(axis_values("speed=2:1:3:LOG") == "2 1.414214 1");
  CHECK(axis_values("seed=1:1000:4:log") == "1 10 100 1000");
  CHECK(parse_number(SweepAxis("cn2=1e-17:1e-13:5:log", SweepMode::kGrid).value(1)) == 1e-16);
  check_sweep_refused({"speed=0:1:3:log"}, {"above 0"});
  check_sweep_refused({"speed=1:2:log"}, {"FROM:TO:COUNT:log"});
  check_sweep_refused({"seed=1:3:5:log"}, {"twice"});
}

TEST_CASE("the ends of a range take units") {
  CHECK(axis_values("strength=0:3px:4") == "0 1px 2px 3px");
  CHECK(axis_values("duration=500ms:1.5s:3") == "0.5 1 1.5");
  CHECK(axis_values("fps=24fps,30fps") == "24 30");
  check_sweep_refused({"strength=0.001:3px:3"}, {"both ends in pixels"});
  check_sweep_refused({"start=1:30"}, {"1m30s"});
  check_sweep_refused({"start=0:10,1:30"}, {"1m30s"});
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
  check_refused([] { return drawn({"seed=1,2"}, {3}); }, {"--samples", "2 different"});
}

TEST_CASE("a grid's last axis changes fastest") {
  const SweepPoints sweep = grid({"speed=1,2,3", "seed=1,2"});
  CHECK(sweep.size() == 6);
  CHECK(sweep.at(1) == SweepPoint{0, 1});
  CHECK(sweep.at(4) == SweepPoint{2, 0});
}

TEST_CASE("samples are seeded, distinct and spread over their ranges") {
  const std::vector<std::string> varied{"speed=2:4:3", "wind=0,1"};
  auto many = drawn(varied, {2000, 5});
  CHECK(std::ranges::min(many["speed"]) >= 2);
  CHECK(std::ranges::max(many["speed"]) <= 4);
  CHECK(std::abs(share_below(many["speed"], 2.5) - 0.25) < 0.03);
  CHECK(std::abs(share_below(many["wind"], 1) - 0.5) < 0.03);
  CHECK(drawn(varied, {10, 5})["speed"].at(9) == many["speed"].at(9));
  CHECK(drawn(varied, {10, 6})["speed"].at(9) != many["speed"].at(9));

  const auto all = drawn({"seed=1:300"}, {300})["seed"];
  CHECK(std::set(all.begin(), all.end()).size() == 300);
}

TEST_CASE("a log range is sampled evenly over its decades") {
  auto values = drawn({"cn2=1e-17:1e-13:log", "seed=1:9999:log"}, {4000});
  for (const int decades : {1, 2, 3}) {
    CHECK(std::abs(share_below(values["cn2"], 1e-17 * std::pow(10, decades)) - decades / 4.0) <
          0.03);
    CHECK(std::abs(share_below(values["seed"], std::pow(10, decades)) - decades / 4.0) < 0.03);
  }
}

TEST_CASE("adding, dropping or moving one axis leaves the draws of the others alone") {
  auto two = drawn({"speed=1:2", "wind=1:2"}, {50});
  auto three = drawn({"seed=0:99", "wind=1:2", "speed=1:2"}, {50});
  CHECK(three["speed"] == two["speed"]);
  CHECK(three["wind"] == two["wind"]);
  CHECK(drawn({"wind=1:2"}, {50})["wind"] == two["wind"]);
  CHECK(two["speed"] != two["wind"]);
}

TEST_CASE("of a refused point, only the values at fault are drawn again") {
  const std::vector<std::string> varied{"dust=0:1", "inner-scale=0.01:0.1", "outer-scale=0.01:0.1"};
  auto unchecked = drawn(varied, {200});
  auto checked = drawn(varied, {200}, true);
  const auto is_ordered = [](auto& values) {
    return std::ranges::equal(values["inner-scale"], values["outer-scale"], std::less_equal());
  };
  CHECK(!is_ordered(unchecked));
  CHECK(is_ordered(checked));
  CHECK(checked["dust"] == unchecked["dust"]);

  check_refused(
      [] {
        drawn({"inner-scale=0.2:0.3", "outer-scale=0.01:0.1"}, {5}, true);
      },
      {"inner passes outer"});
  check_refused(
      [] {
        drawn({"inner-scale=0.01,0.3", "outer-scale=0.1,0.2"}, {3}, true);
      },
      {"only 2", "inner passes outer"});
}

}  // namespace hazegen::test
