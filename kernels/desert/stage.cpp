#include "kernels/desert/stage.h"

#include <algorithm>

namespace hazegen {
namespace {

constexpr double kFarthestDip = 0.004;
constexpr double kRowSpacing = 1.1;

/// Plants are placed in the frame, not on the ground, so that every shape of frame is composed.
struct Spot {
  double across;  ///< From -1 at the left edge to 1 at the right.
  double aside;   ///< From the middle of the road, in heights of the eye.
  double height;  ///< Likewise.
  int arms;
};

constexpr Spot kSpots[] = {
    {-0.72, 2.9, 2.75, 3}, {0.80, 5.6, 2.6, 2}, {0.43, 7.0, 2.5, 2}, {-0.36, 6.0, 2.3, 2},
    {-0.93, 15, 2.6, 1},   {0.60, 20, 2.8, 3},  {-0.50, 22, 2.7, 2}, {0.19, 7.5, 2.6, 2},
    {-0.15, 8.0, 2.8, 3},  {0.95, 34, 2.5, 0},  {0.29, 22, 2.9, 1},  {-0.25, 24, 2.6, 2},
};

Saguaro grow(const Stage& stage, const Spot& spot, std::uint32_t number) {
  auto between = [&, next = 1000 + 32 * number](double low, double high) mutable {
    return low + (high - low) * std::ldexp(stage.salt(next++), -32);
  };
  const double x = (spot.across + between(-0.05, 0.05)) * stage.half_width;
  // A narrow frame brings the plants closer to the road, and so to the eye.
  const double room = std::clamp(stage.half_width * stage.unit, 0.3, 0.9) / 0.9;
  const double aside = 1.7 + (spot.aside - 1.7) * room * between(0.92, 1.12);
  const double dip = std::clamp(std::abs(x) / aside, kFarthestDip, 0.6);
  const int row = static_cast<int>(std::log(dip / kFarthestDip) / std::log(kRowSpacing));
  Saguaro plant{row, static_cast<float>(dip_of_row(row)), static_cast<float>(x),
                static_cast<float>(dip_of_row(row) * spot.height * between(0.94, 1.06)),
                static_cast<float>(between(-0.03, 0.03))};
  double side = between(-1, 1) < 0 ? -1 : 1;
  for (int arm = 0; arm < spot.arms; ++arm, side = -side) {
    // A third arm is a young one, above and inside the first.
    const double reach = arm < 2 ? between(0.135, 0.16) + 0.02 * (spot.arms - arm - 2) : 0.095;
    const double joint = 0.36 + 0.115 * arm + between(-0.025, 0.025);
    const double length = arm < 2 ? between(0.24, 0.36) : between(0.14, 0.2);
    plant.arms.push_back({static_cast<float>(side * reach), static_cast<float>(joint),
                          static_cast<float>(joint + length)});
  }
  return plant;
}

}  // namespace

double dip_of_row(int row) { return kFarthestDip * std::pow(kRowSpacing, row); }

Stage::Stage(const FramePlan& plan)
    : params(plan.params()),
      unit(params.zoom * std::sqrt(std::clamp(plan.canvas.aspect() * 9 / 16, 0.25, 1.0))),
      x((plan.u() + -0.5) * (plan.canvas.aspect() / unit)),
      y((plan.v() + -params.horizon) * (1 / unit)),
      pixel(static_cast<float>(-y.step)),
      half_width(static_cast<float>(plan.canvas.aspect() / 2 / unit)),
      sun_x(static_cast<float>((params.sun_x - 0.5) * plan.canvas.aspect() / unit)),
      sun_y(static_cast<float>((params.sun_y - params.horizon) / unit)),
      sun_side(params.sun_x < 0.5 ? -1 : 1),
      dusk(static_cast<float>(std::clamp(1.2 - 3.5 * (params.sun_y - params.horizon), 0.0, 1.0))),
      dust(static_cast<float>(4 * params.dust * params.dust)) {
  for (const Spot& spot : kSpots) saguaros.push_back(grow(*this, spot, saguaros.size()));
}

}  // namespace hazegen
