// Plumes, measured from their flow and their outline.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr Size kPlumeSize{300, 300};

Values plume_look(Values more = {}) {
  more.insert(more.begin(), {{"haze", "plume"},
                             {"strength", "0.004"},
                             {"plume-y", "0.1"},
                             {"plume-length", "0.8"},
                             {"plume-width", "0.1"},
                             {"wind", "0"},
                             {"diffusion", "0"},
                             {"shutter", "0"}});
  return more;
}

/// The heat along one height, over some frames.
struct Cut {
  double centre = 0;  ///< These two are in widths.
  double spread = 0;
  double middle_rms = 0;  ///< In the middle twentieth of the frame.
  double eddy_size = 0;   ///< The flow's RMS over that of its slope, in pixels.
};

Cut cut_at(const Values& look, double v, double start = 0, double step = 0.37, int frames = 24) {
  const int y = static_cast<int>((1 - v) * kPlumeSize.height);
  std::vector<double> power(kPlumeSize.width);
  double slopes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const Picture flow = flow_of(look, kPlumeSize, start + frame * step);
    for (int x = 1; x < kPlumeSize.width; ++x) {
      power[x] += std::pow(sample_at(flow, 0, x, y), 2);
      slopes += std::pow(sample_at(flow, 0, x, y) - sample_at(flow, 0, x - 1, y), 2);
    }
  }
  double total = 0;
  Cut cut;
  for (int x = 0; x < kPlumeSize.width; ++x) {
    const double u = (x + 0.5) / kPlumeSize.width;
    total += power[x];
    cut.centre += power[x] * u;
    cut.spread += power[x] * u * u;
    if (std::abs(u - 0.5) < 0.025) cut.middle_rms += power[x] / frames / (kPlumeSize.width / 20.0);
  }
  cut.middle_rms = std::sqrt(cut.middle_rms) / kPlumeSize.width;
  cut.centre /= total;
  cut.spread = std::sqrt(cut.spread / total - cut.centre * cut.centre);
  cut.eddy_size = std::sqrt(total / slopes);
  return cut;
}

/// How many rows the pattern near a height rises in a tenth of a second.
int rows_risen_at(int row) {
  const auto strip = [=](double time) {
    const Picture flow = flow_of(plume_look(), kPlumeSize, time);
    return make_picture({kPlumeSize.width, 40}, kGreyFloat,
                        [&](int, int x, int y) { return sample_at(flow, 0, x, row - 20 + y); });
  };
  const SharedPicture before = strip(1);
  const SharedPicture after = strip(1.1);
  int best = 0;
  for (int up = 1; up < 15; ++up) {
    if (correlation(*before, *after, 0, 0, -up) > correlation(*before, *after, 0, 0, -best))
      best = up;
  }
  return best;
}

TEST_CASE("a plume starts at its source with the strength, then widens, coarsens and fades") {
  const Cut near = cut_at(plume_look(), 0.2);
  const Cut far = cut_at(plume_look(), 0.72);
  CHECK(std::abs(near.centre - 0.5) < 0.02);
  CHECK(std::abs(near.middle_rms / 0.004 - 1) < 0.2);
  CHECK(far.spread > 1.7 * near.spread);
  CHECK(far.eddy_size > 1.7 * near.eddy_size);
  CHECK(far.middle_rms < 0.5 * near.middle_rms);
  CHECK(cut_at(plume_look(), 0.03).middle_rms == 0);
}

TEST_CASE("the air slows as it goes") {
  // At 0.3 widths a second, over 1 + 2·distance / length.
  CHECK(std::abs(rows_risen_at(240) - 9 / 1.25) <= 1);
  CHECK(std::abs(rows_risen_at(120) - 9 / 2.25) <= 1);
}

TEST_CASE("the wind bends a plume, more the further it has gone") {
  const Values windy = plume_look({{"wind", "0.05"}});
  const double near = cut_at(windy, 0.35).centre - 0.5;
  const double far = cut_at(windy, 0.6).centre - 0.5;
  CHECK(near > 0.01);
  CHECK(far > 2.5 * near);
}

TEST_CASE("the outline billows") {
  double least = 1;
  double most = 0;
  for (int frame = 0; frame < 12; ++frame) {
    const double centre = cut_at(plume_look(), 0.5, 0.3 * frame, 0.05, 3).centre;
    least = std::min(least, centre);
    most = std::max(most, centre);
  }
  CHECK(most - least > 0.04);
}

TEST_CASE("a moving source leaves its air where it was") {
  // Air takes 1.27 s to rise 0.28 widths, when the source was 0.25 further left.
  const Values moving = plume_look({{"plume-x", "0:0.2,3:0.8"}, {"plume-spread", "5"}});
  CHECK(std::abs(cut_at(moving, 0.13, 2.9, 0.02, 5).centre - 0.77) < 0.04);
  CHECK(std::abs(cut_at(moving, 0.38, 2.9, 0.02, 5).centre - 0.535) < 0.05);
}

TEST_CASE("a plume changes smoothly through keyframes, and closes a loop") {
  const Values keyed = plume_look({{"plume-width", "0:0.05,1:0.2,2:0.05"},
                                   {"plume-speed", "0:0.2,2:0.6"},
                                   {"plume-x", "0:0.4,1:0.6,2:0.4,smooth"},
                                   {"direction", "0:70,1:110,2:70"}});
  const auto flow = [&](double time) { return flow_of(keyed, kPlumeSize, time, 2); };
  for (double time = 0; time < 2; time += 0.125) {
    CHECK(correlation(flow(time), flow(time + 0.002), 0) > 0.97);
  }
  const Values steady = plume_look({{"plume-x", "0:0.4,1:0.6,2:0.4"}});
  CHECK(Difference(flow_of(steady, kPlumeSize, 2 - 1e-6, 2), flow_of(steady, kPlumeSize, 0, 2))
            .worst() < 0.01);
}

TEST_CASE("listed plumes lie over another field, and leave the rest of it alone") {
  const Values field{{"haze", "sine"}, {"strength", "0.003"}};
  Values both = field;
  both.insert(both.end(),
              {{"plume", "x=0.2 spread=5"}, {"plume", "x=0.8 spread=5 strength=0.006"}});
  const Picture plain = flow_of(field, kPlumeSize, 1);
  const Picture added = flow_of(both, kPlumeSize, 1);
  const auto change_near = [&](int column) {
    const auto change = make_picture({30, 60}, kGreyFloat, [&](int, int x, int y) {
      return sample_at(added, 0, column - 15 + x, 160 + y) -
             sample_at(plain, 0, column - 15 + x, 160 + y);
    });
    return spread_of(*change, 0).deviation;
  };
  CHECK(change_near(60) > 0.2);
  CHECK(change_near(240) > 1.3 * change_near(60));
  CHECK(change_near(150) == 0);
}

TEST_CASE("the tint follows the plume, and nothing outside it changes") {
  const auto black = make_picture(kPlumeSize, kRgb8, [](int, int, int) { return 0; });
  const Rendered out =
      render(shot_of(black, {}, plume_look({{"plume-tint", "0.2"}, {"tint-colour", "1,0,0"}})));
  const auto expected = make_picture(kPlumeSize, kRgb8, [&](int plane, int x, int y) {
    return plane == 0 ? 0.2 * sample_at(out.flow, 2, x, y) : 0;
  });
  // The outline stops at 1 where eddies pile up, and the tint goes on a little.
  CHECK(Difference(out.frame, *expected).share_within(1) > 0.97);
  CHECK(Difference(out.frame, *black).worst() > 30);
}

}  // namespace
}  // namespace hazegen::test
