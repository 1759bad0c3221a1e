#include "art/desert/skyline.h"

#include <algorithm>
#include <numbers>
#include <span>

#include "core/maths.h"

namespace hazegen {
namespace {

/// A ring of landforms round the camera. Lengths are in heights of the frame.
struct Range {
  Kind kind;
  double distance;  ///< In metres.
  double height;
  double spacing;        ///< From one landform to the next.
  double optical_depth;  ///< Of the air in front.
  double valley;         ///< They get lower within this distance of the road.
  double share = 1;      ///< Of its places that hold one.
};

// From front to back.
constexpr Range kMountainRanges[] = {
    {Kind::kMountain, 4000, 0.055, 0.13, 0.2, 0.7},
    {Kind::kMountain, 7000, 0.18, 0.26, 0.34, 0.7},
    {Kind::kMountain, 12000, 0.175, 0.22, 1.1, 0.4},
    {Kind::kMountain, 20000, 0.12, 0.15, 3.0, 0.12},
};
constexpr Range kMesaRanges[] = {
    {Kind::kMountain, 3000, 0.022, 0.12, 0.2, 0.6, 0.7},
    {Kind::kMesa, 4500, 0.24, 0.55, 0.15, 0.3, 0.9},
    {Kind::kMesa, 9000, 0.14, 0.33, 0.65, 0.16, 0.9},
    {Kind::kMesa, 18000, 0.06, 0.22, 2.4, 0.1, 0.85},
};
constexpr Range kDuneRanges[] = {
    {Kind::kDune, 2200, 0.075, 0.2, 0.12, 0.55},
    {Kind::kDune, 3500, 0.135, 0.3, 0.3, 0.6},
    {Kind::kDune, 6000, 0.13, 0.26, 0.75, 0.35},
    {Kind::kMountain, 22000, 0.13, 0.27, 3.6, 0.25, 0.7},
};
constexpr Range kSaltFlatRanges[] = {
    {Kind::kMountain, 6000, 0.06, 0.16, 0.45, 0.5, 0.3},
    {Kind::kMountain, 14000, 0.135, 0.27, 1.3, 0.45, 0.55},
    {Kind::kMountain, 24000, 0.085, 0.15, 3.2, 0.12},
};

std::span<const Range> ranges_of(Terrain terrain) {
  switch (terrain) {
    case Terrain::kMesas: return kMesaRanges;
    case Terrain::kDunes: return kDuneRanges;
    case Terrain::kSaltFlat: return kSaltFlatRanges;
    default: return kMountainRanges;
  }
}

/// Past these bounds a skyline of one true size would vanish, or fill the frame.
double scale_of(const DesertLayout& layout) {
  return std::min(std::clamp(layout.magnification, 0.9, 1.6) * layout.aspect_scale,
                  0.8 * layout.focal);
}

/// In heights of the frame.
struct Outline {
  double height;
  double half_width;
};

Outline outline_of(const Range& range, Dice& dice) {
  const double height = range.height * dice.between(0.5, 1.1);
  if (range.kind != Kind::kMesa) return {height, range.spacing * dice.between(1.25, 1.65)};
  // Some are spires and buttes, and some are tables. The scree takes a little over a height.
  const double cliff = dice.chance(0.6) ? dice.between(0.14, 0.55) : dice.between(0.8, 2.0);
  const double squat = height / std::sqrt(std::max(cliff, 1.0));
  return {squat, squat * (1.3 + cliff)};
}

/// The part of its size that a landform keeps, so as not to hide the road's end or a low sun.
double room_for(const DesertLayout& layout, const Range& range, Outline outline, double azimuth,
                double valley) {
  const double from_road = std::abs(std::remainder(azimuth, std::numbers::pi)) * layout.focal;
  const double from_sun =
      std::abs(std::remainder(azimuth - layout.sun_azimuth, kTau)) * layout.focal;
  const double under_sun =
      std::max(layout.sky.sun_y - layout.world.horizon - 0.8 * layout.sky.sun_size, 0.02);
  const double flank = range.kind == Kind::kMesa ? 0.55 : 0;
  const double beside_sun =
      smoothstep(flank, 1, (from_sun - layout.sky.sun_size) / outline.half_width);
  const double for_sun = std::lerp(std::min(under_sun / outline.height, 1.0), 1.0, beside_sun);
  if (valley == 0) return for_sun;
  // The mirage on the road needs a stretch of bare horizon to reflect.
  const double from_gap = std::max(from_road - 0.105 * scale_of(layout), 0.0);
  return std::min({for_sun, std::lerp(0.15, 1.0, smoothstep(0, valley, from_gap)),
                   1.15 * from_gap / outline.half_width});
}

void add_range(const DesertLayout& layout, const Range& range, Dice dice, bool closes_valley,
               std::vector<Specimen>& landforms) {
  const double scale = scale_of(layout);
  const double stature = scale * dice.between(0.8, 1.2);
  const double valley =
      closes_valley ? 0 : range.valley * layout.aspect_scale * dice.between(0.6, 1.2);
  const double lopsided = dice.between(-0.55, 0.55);
  const double first = dice.between(0, 1);
  const double round = kTau * layout.focal;
  const int count = std::max(static_cast<int>(round / (range.spacing * scale)), 3);
  // Neighbours overlap, so they stand in three ranks.
  constexpr int kRanks = 3;
  for (int rank = 0; rank < kRanks; ++rank) {
    for (int i = rank; i < count; i += kRanks) {
      Dice own = dice.fork(i);
      const double azimuth = kTau * (i + first + own.between(-0.3, 0.3)) / count;
      if (!own.chance(range.share) || layout.camera.direction(azimuth).z < 0.05) continue;
      const Outline outline = outline_of(range, own);
      const double grown =
          stature * (1 + lopsided * std::tanh(3 * layout.focal * std::sin(azimuth)));
      const double kept =
          grown * room_for(layout, range, {outline.height * grown, outline.half_width * grown},
                           azimuth, valley);
      if (kept <= 0) continue;
      // A peak that must be low stays broad.
      const double spread = range.kind == Kind::kMesa ? 1 : std::min(std::sqrt(scale / kept), 1.5);
      const double distance = range.distance * (1 + 0.12 * rank);
      landforms.push_back({.kind = range.kind,
                           .place = {layout.camera.position.x + distance * std::sin(azimuth),
                                     layout.camera.position.z + distance * std::cos(azimuth)},
                           .size = kept * outline.height * distance / layout.focal,
                           .stretch = spread * outline.half_width / outline.height,
                           .salt = own.bits(),
                           .optical_depth = range.optical_depth * (0.9 + 0.18 * rank)});
    }
  }
}

}  // namespace

std::vector<Specimen> skyline(const DesertLayout& layout) {
  std::vector<Specimen> landforms;
  Dice dice = layout.dice(246);
  const bool is_closed = dice.chance(0.3);
  const auto ranges = ranges_of(layout.terrain);
  for (const Range& range : ranges) {
    add_range(layout, range, Dice(dice.bits()), is_closed && &range == &ranges.back(), landforms);
  }
  return landforms;
}

}  // namespace hazegen
