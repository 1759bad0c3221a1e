#include "art/desert/landmarks.h"

#include <algorithm>

namespace hazegen {
namespace {

struct Interval {
  double low;
  double high;
};

/// Where one may stand in the home view.
struct Spot {
  Interval across;      ///< From 0 in the middle to 1 at the edge on the leading side.
  Interval dip;         ///< How far its foot is below the horizon, in heights.
  double least_plants;  ///< It grows only above this value of `plants`.
};

constexpr Spot kSpots[] = {
    {.across = {0.5, 0.82}, .dip = {0.15, 0.23}, .least_plants = 0},
    {.across = {-0.88, -0.45}, .dip = {0.075, 0.13}, .least_plants = 0.3},
    {.across = {0.2, 0.95}, .dip = {0.05, 0.07}, .least_plants = 0.6},
    {.across = {-0.95, -0.2}, .dip = {0.04, 0.06}, .least_plants = 0.8},
};

/// How many of the spots a terrain fills.
size_t count_spots(Terrain terrain) {
  return terrain == Terrain::kSaltFlat ? 0 : terrain == Terrain::kDunes ? 1 : std::size(kSpots);
}

/// Looks for a place that is off the road, and hides neither the sun nor a plant that is `taken`.
std::optional<Specimen> find_place(const DesertLayout& layout, const Spot& spot, double side,
                                   Dice dice, std::vector<double>& taken) {
  constexpr int kTries = 24;
  constexpr double kRoadside = 1.3;
  const Kind kind = tree_of(layout);
  const double sun = (layout.sky.sun_x - 0.5) * 2 * layout.half_width;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const double x = side * dice.between(spot.across.low, spot.across.high) * layout.half_width;
    const double dip = dice.between(spot.dip.low, spot.dip.high) * std::pow(0.96, attempt);
    const double size = dice.between(4.7, 5.8) * (kind == Kind::kSaguaro ? 1 : 0.85);
    const double reach = (kind == Kind::kSaguaro ? 0.22 : 0.4) * size * dip / kEyeHeight;
    const double distance = kEyeHeight * layout.focal / dip;
    const Place place = layout.home.to_world({x / layout.focal * distance, distance});
    const double from_road = std::abs(place.x - layout.route.centre(place.z));
    const auto hides = [&](double other) { return std::abs(x - other) < reach + 0.12; };
    if (from_road < layout.route.half_width + kRoadside || std::ranges::any_of(taken, hides) ||
        std::abs(x - sun) < reach + layout.sky.sun_size ||
        std::abs(x) + 0.8 * reach > layout.half_width) {
      continue;
    }
    taken.push_back(x);
    return Specimen{.kind = kind, .place = place, .size = size, .salt = dice.bits()};
  }
  return {};
}

}  // namespace

Kind tree_of(const DesertLayout& layout) {
  const double chance = layout.terrain == Terrain::kMountains ? 0.85 : 0.5;
  return layout.dice(5).chance(chance) ? Kind::kSaguaro : Kind::kJoshuaTree;
}

Landmarks::Landmarks(const DesertLayout& layout) : layout_(layout) {
  constexpr double kForegroundDip = 0.055;
  const double foreground = kEyeHeight * layout.focal / kForegroundDip;
  // A short lap would line them up like an orchard.
  if (layout.view.lap > 0 && layout.view.lap < foreground) return;
  foreground_ = foreground;
  Dice dice = layout.dice(346);
  // The largest leads on the side that the road leaves free.
  const double side = layout.home.heading < 0 ? -1 : 1;
  std::vector<double> taken;
  for (size_t i = 0; i < count_spots(layout.terrain); ++i) {
    if (layout.land.plants <= kSpots[i].least_plants) continue;
    const auto plant = find_place(layout, kSpots[i], side, Dice(dice.bits()), taken);
    if (plant) plants_.push_back(*plant);
  }
}

bool Landmarks::are_near(Place place, double radius) const {
  const double lap = layout_.view.lap;
  return std::ranges::any_of(plants_, [&](const Specimen& plant) {
    const double ahead = place.z - plant.place.z;
    return std::hypot(place.x - plant.place.x, lap > 0 ? std::remainder(ahead, lap) : ahead) <
           radius;
  });
}

bool Landmarks::is_in_foreground(Place place) const {
  constexpr double kMargin = 2;
  const double lap = layout_.view.lap;
  if (lap > 0) place.z -= lap * std::floor(place.z / lap);
  const Place seen = layout_.home.to_view(place);
  return seen.z > 0 && seen.z < foreground_ &&
         std::abs(seen.x) < seen.z * layout_.half_width / layout_.focal + kMargin;
}

}  // namespace hazegen
