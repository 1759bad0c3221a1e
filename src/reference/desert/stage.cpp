#include "reference/desert/stage.h"

#include <algorithm>

namespace hazegen::reference::desert_art {
namespace {

constexpr double kFarthestDip = 0.004;
constexpr double kRowSpacing = 1.1;
/// Half the critical angle over ground that is 35 K hotter than the air.
constexpr double kUsualMirage = 0.0037;

/// Plants are placed in the frame, not on the ground, so that every shape of frame is composed.
struct Spot {
  double across;  ///< From -1 at the left edge to 1 at the right.
  double aside;   ///< From the middle of the road, in heights of the eye.
  double height;  ///< Likewise.
  int arms;
  double least_breadth = 0;  ///< It would crowd a narrower frame.
};

constexpr Spot kSpots[] = {
    {-0.72, 3.1, 3.0, 3},      {0.78, 6.2, 3.5, 2},      {0.46, 10, 3.9, 2, 0.7},
    {-0.40, 9.0, 3.7, 2, 0.7}, {-0.92, 30, 4.0, 1, 0.9}, {0.63, 34, 4.2, 3},
    {-0.52, 36, 4.0, 2},       {0.20, 10, 4.0, 2},       {-0.17, 11, 4.2, 3},
    {0.93, 56, 3.8, 0, 0.9},   {0.31, 34, 4.2, 1},       {-0.28, 36, 4.0, 2, 0.7},
};

Saguaro grow(const Stage& stage, const Spot& spot, std::uint32_t number) {
  auto between = [&, next = 1000 + 32 * number](double low, double high) mutable {
    return low + (high - low) * std::ldexp(stage.salt(next++), -32);
  };
  const double hand = stage.params.world.seed % 2 == 0 ? 1 : -1;
  const double across = hand * (spot.across + between(-0.05, 0.05)) * (0.7 + 0.3 * stage.breadth);
  const double x = across * stage.half_width;
  // A narrow frame brings the plants closer to the road, and so to the eye; a long lens does not.
  const double room = std::clamp(stage.half_width * stage.unit, 0.2, 0.9) / 0.9 *
                      std::pow(stage.params.land.zoom, 0.3);
  const double aside = 1.7 + (spot.aside - 1.7) * room * between(0.92, 1.12);
  const double dip = std::clamp(std::abs(x) / aside, kFarthestDip, 0.6);
  const int row = static_cast<int>(std::log(dip / kFarthestDip) / std::log(kRowSpacing));
  const double foot = dip_of_row(row);
  // One that stands in front of the mirage holds its arms above what is mirrored there.
  const double least = foot > 0.6 * stage.playa ? 2.5 + 2.3 * stage.playa / foot : 0;
  const double height = foot * std::max(spot.height * between(0.94, 1.06), least);
  Saguaro plant{row, foot, x, height, between(-0.03, 0.03)};
  double side = between(-1, 1) < 0 ? -1 : 1;
  for (int arm = 0; arm < spot.arms; ++arm, side = -side) {
    // A third arm is a young one, above and inside the first, which makes room for it.
    const bool crowded = arm == 0 && spot.arms > 2;
    const double reach = arm < 2 ? between(0.135, 0.155) + (crowded ? 0.04 : 0) : 0.09;
    const double joint = 0.43 + 0.1 * arm + between(-0.025, 0.025);
    const double length = arm < 2 ? between(0.2, crowded ? 0.22 : 0.31) : between(0.13, 0.18);
    plant.arms.push_back({side * reach, joint, joint + length});
  }
  return plant;
}

}  // namespace

double dip_of_row(int row) { return kFarthestDip * std::pow(kRowSpacing, row); }

Stage::Stage(const Frame& frame)
    : params(frame.params),
      breadth(std::sqrt(std::clamp(frame.canvas.aspect() * 9 / 16, 0.25, 1.0))),
      unit(params.land.zoom * breadth),
      pixel(1 / (unit * frame.canvas.size.height)),
      half_width(frame.canvas.aspect() / 2 / unit),
      sun_x((params.sky.sun_x - 0.5) * frame.canvas.aspect() / unit),

      sun_side(params.sky.sun_x < 0.5 ? -1 : 1),
      dusk(std::clamp(1.2 - 3.5 * (params.sky.sun_y - params.world.horizon), 0.0, 1.0)),
      dust(4 * params.land.dust * params.land.dust),
      playa(std::min(kUsualMirage / std::tan(params.world.fov * std::numbers::pi / 360), 0.1) /
            unit) {
  for (const Spot& spot : kSpots) {
    if (breadth > spot.least_breadth) saguaros.push_back(grow(*this, spot, &spot - kSpots));
  }
}

}  // namespace hazegen::reference::desert_art
