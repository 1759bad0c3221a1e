#include "art/desert/layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hazegen {
namespace {

constexpr double kFarthestDip = 0.004;
constexpr double kNearestCactusDip = 0.6;
/// The ratio of a slice's dip to that of the one behind it.
constexpr double kSliceSpacing = 1.1;
/// In radians: half the critical angle over ground that is 35 K hotter than the air.
constexpr double kUsualMirageAngle = 0.0037;

/// Cacti are placed in the frame, not on the ground, so that every shape of frame is composed.
struct CactusPlacement {
  double frame_x;    ///< From -1 at the left edge to 1 at the right. Odd seeds mirror it.
  double from_road;  ///< In eye heights, from the middle of the road.
  double height;     ///< In eye heights.
  int arms;
  double min_aspect_scale = 0;  ///< It is left out of narrower frames, which it would crowd.
};

/// The first two are the large ones that flank the road.
constexpr CactusPlacement kCacti[] = {
    {.frame_x = -0.72, .from_road = 3.1, .height = 3.0, .arms = 3},
    {.frame_x = 0.78, .from_road = 6.2, .height = 3.5, .arms = 2},
    {.frame_x = 0.46, .from_road = 10, .height = 3.9, .arms = 2, .min_aspect_scale = 0.7},
    {.frame_x = -0.40, .from_road = 9, .height = 3.7, .arms = 2, .min_aspect_scale = 0.7},
    {.frame_x = -0.92, .from_road = 30, .height = 4.0, .arms = 1, .min_aspect_scale = 0.9},
    {.frame_x = 0.63, .from_road = 34, .height = 4.2, .arms = 3},
    {.frame_x = -0.52, .from_road = 36, .height = 4.0, .arms = 2},
    {.frame_x = 0.20, .from_road = 10, .height = 4.0, .arms = 2},
    {.frame_x = -0.17, .from_road = 11, .height = 4.2, .arms = 3},
    {.frame_x = 0.93, .from_road = 56, .height = 3.8, .arms = 0, .min_aspect_scale = 0.9},
    {.frame_x = 0.31, .from_road = 34, .height = 4.2, .arms = 1},
    {.frame_x = -0.28, .from_road = 36, .height = 4.0, .arms = 2, .min_aspect_scale = 0.7},
};

/// Arms alternate sides going up. `between(low, high)` is the next random number.
template <class Real, class Random>
auto grow_arms(int count, Random& between) {
  std::vector<typename DesertLayout<Real>::Arm> arms;
  double side = between(-1, 1) < 0 ? -1 : 1;
  for (int arm = 0; arm < count; ++arm, side = -side) {
    // From the third on they are young and short, and the arm below reaches out to make room.
    const bool young = arm >= 2;
    const bool crowded = arm + 2 < count;
    const double reach = young ? 0.09 : between(0.135, 0.155) + (crowded ? 0.04 : 0);
    const double joint = 0.43 + 0.1 * arm + between(-0.025, 0.025);
    const double length = young ? between(0.13, 0.18) : between(0.2, crowded ? 0.22 : 0.31);
    arms.push_back({static_cast<Real>(side * reach), static_cast<Real>(joint),
                    static_cast<Real>(joint + length)});
  }
  return arms;
}

template <class Real>
typename DesertLayout<Real>::Cactus place_cactus(const DesertLayout<Real>& layout,
                                                 std::uint32_t index) {
  const CactusPlacement& placement = kCacti[index];
  auto between = [&, next = 1000 + 32 * index](double low, double high) mutable {
    return low + (high - low) * std::ldexp(layout.salt(next++), -32);
  };
  const double mirror = layout.world.seed % 2 == 0 ? 1 : -1;
  const double x = mirror * (placement.frame_x + between(-0.05, 0.05)) *
                   (0.7 + 0.3 * layout.aspect_scale) * layout.half_width;
  // A narrow frame brings the cacti closer to the road, and so to the eye; a long lens does not.
  const double spread = std::clamp(layout.half_width * layout.scale, 0.2, 0.9) / 0.9 *
                        std::pow(layout.scale / layout.aspect_scale, 0.3);
  constexpr double kRoadside = 1.7;  // In eye heights: no cactus is closer to the road's middle.
  const double from_road =
      kRoadside + (placement.from_road - kRoadside) * spread * between(0.92, 1.12);
  const int slice =
      slice_at_dip(std::clamp(std::abs(x) / from_road, kFarthestDip, kNearestCactusDip));
  const double dip = dip_of_slice(slice);
  // One in front of the mirage must be tall enough to hold its arms above the mirrored band.
  const double min_height = dip > 0.6 * layout.shore_dip ? 2.5 + 2.3 * layout.shore_dip / dip : 0;
  const double height = dip * std::max(placement.height * between(0.94, 1.06), min_height);
  const double lean = between(-0.03, 0.03);
  return {.slice = slice,
          .dip = static_cast<Real>(dip),
          .x = static_cast<Real>(x),
          .height = static_cast<Real>(height),
          .lean = static_cast<Real>(lean),
          .arms = grow_arms<Real>(placement.arms, between)};
}

}  // namespace

double dip_of_slice(int index) { return kFarthestDip * std::pow(kSliceSpacing, index); }

int slice_at_dip(double dip) {
  return static_cast<int>(std::log(dip / kFarthestDip) / std::log(kSliceSpacing));
}

template <class Real>
DesertLayout<Real>::DesertLayout(const Params& params, const Canvas& canvas)
    : world(params.world),
      sky(params.sky),
      land(params.land),
      aspect_scale(std::sqrt(std::clamp(canvas.aspect() * 9 / 16, 0.25, 1.0))),
      scale(params.camera.zoom * aspect_scale),
      pixel(static_cast<Real>(1 / (scale * canvas.size.height))),
      half_width(static_cast<Real>(canvas.aspect() / 2 / scale)),
      sun_x(static_cast<Real>((sky.sun_x - 0.5) * canvas.aspect() / scale)),
      sun_side(sky.sun_x < 0.5 ? -1 : 1),
      dusk(static_cast<Real>(std::clamp(1.2 - 3.5 * (sky.sun_y - world.horizon), 0.0, 1.0))),
      dust(static_cast<Real>(4 * land.dust * land.dust)),
      shore_dip(static_cast<Real>(
          std::min(kUsualMirageAngle / std::tan(world.fov * std::numbers::pi / 360), 0.1) /
          scale)) {
  for (std::uint32_t index = 0; index < std::size(kCacti); ++index) {
    if (aspect_scale > kCacti[index].min_aspect_scale) cacti.push_back(place_cactus(*this, index));
  }
}

template struct DesertLayout<float>;
template struct DesertLayout<double>;

}  // namespace hazegen
