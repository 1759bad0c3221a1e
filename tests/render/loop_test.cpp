// Loops have no seam, and look like the haze that does not loop.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kLoopSize{320, 240};
constexpr double kLoopFrame = 1.0 / 30;

/// How far up the flow moves between two pictures, to a fraction of a pixel.
double rows_risen(const Picture& before, const Picture& after) {
  std::vector<double> matches;
  constexpr int kReach = 7;
  for (int up = -kReach; up <= kReach; ++up)
    matches.push_back(correlation(before, after, 0, 0, -up));
  const auto best = std::max_element(matches.begin() + 1, matches.end() - 1);
  const double peak = 0.5 * (best[-1] - best[1]) / (best[-1] - 2 * best[0] + best[1]);
  return static_cast<double>(best - matches.begin()) - kReach + peak;
}

TEST_CASE("each field loops with no seam, and no dip in strength") {
  for (const std::string haze : {"fbm", "sine", "voronoi", "turbulence"}) {
    for (const double period : {1.1, 7.0}) {
      INFO(haze, " over ", period, " s");
      // A scale this fine makes the noise's statistics steady over one frame.
      const Values look{{"haze", haze}, {"strength", "0.01"}, {"fbm-scale-x", "60"}};
      const auto flow = [&](double time) { return flow_of(look, kLoopSize, time, period); };
      const auto step_from = [&](double time) {
        return Difference(flow(time), flow(time + kLoopFrame)).psnr();
      };
      const Picture plain = flow_of(look, kLoopSize, 0);

      CHECK(Difference(flow(period - 1e-6), flow(0)).worst() < 0.01);
      CHECK(identical(flow(period), flow(0)));
      CHECK(std::abs(step_from(period - kLoopFrame) - step_from(0)) < 1);
      for (const double part : {0.25, 0.5, 0.75}) {
        const double strength = spread_of(flow(part * period), 0).deviation;
        CHECK(std::abs(strength / spread_of(plain, 0).deviation - 1) < 0.1);
      }
    }
  }
}

TEST_CASE("each field keeps its pace in a loop") {
  for (const std::string haze : {"fbm", "sine", "voronoi", "turbulence"}) {
    // The fbm's ripple rises while its noise sinks, and their blend has no one speed.
    const Values look{{"haze", haze}, {"fbm-scale-x", "60"}, {"wave", "0"}, {"fbm-drift", "-10"}};
    const auto pace = [&](double time, double period) {
      return rows_risen(flow_of(look, kLoopSize, time, period),
                        flow_of(look, kLoopSize, time + kLoopFrame, period));
    };
    const double usual = pace(0, 0);
    CHECK(usual > 0.5);
    for (const double period : {1.1, 7.0}) {
      INFO(haze, " over ", period, " s");
      CHECK(std::abs(pace(period / 4, period) / usual - 1) < 0.15);
    }
  }
}

TEST_CASE("the clouds loop, and still move") {
  for (const std::string preset : {"classic-blue", "noon"}) {
    CAPTURE(preset);
    const auto sky = [&](double time) {
      return render({make_look({preset}, {{"cloud-speed", "0.2"}}), {kLoopSize, kRgb8}, time, 5})
          .clean;
    };
    CHECK(Difference(sky(5 - 1e-4), sky(0)).worst() <= 1);
    CHECK(Difference(sky(2.5), sky(0)).worst() > 10);
  }
}

}  // namespace
}  // namespace hazegen::test
