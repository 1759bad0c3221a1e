#include "art/desert/scatter.h"

#include <algorithm>

#include "art/desert/landmarks.h"
#include "core/maths.h"

namespace hazegen {
namespace {

/// Dunes lie anywhere, trees favour the roadside, and scrub comes in patches.
enum class Habit { kDunes, kTrees, kScrub };

/// How one sort of thing is spread. The ground is cut into cells that follow the road, each of
/// which holds one or none. Lengths are in metres.
struct Population {
  Habit habit;
  Kind kind;  ///< Unless they are trees, which the seed picks.
  double cell;
  /// For mountains, mesas, dunes and a salt flat.
  std::array<double, 4> per_hectare;
  double smallest;
  double largest;
  double stretch;
  double verge;  ///< How far they keep from the road, besides their own width.
  double reach;  ///< They shrink into the ground on the way to this distance.
};

/// Dunes come first, since nothing later stands on one.
constexpr Population kPopulations[] = {
    // habit, kind, cell, per hectare, smallest, largest, stretch, verge, reach
    {Habit::kDunes, Kind::kDune, 56, {0, 0, 2.9, 0}, 1.9, 4.6, 5.5, 1.5, 1500},
    {Habit::kDunes, Kind::kDune, 15, {19, 5, 26, 0}, 0.35, 0.85, 7.5, 1.2, 320},
    {Habit::kTrees, Kind::kSaguaro, 16, {1.3, 0.7, 0.08, 0}, 3.4, 6.8, 1, 1.5, 720},
    {Habit::kScrub, Kind::kStone, 14, {3, 12, 0, 0.5}, 0.3, 1.0, 1.15, 1.2, 380},
    {Habit::kScrub, Kind::kBush, 3.5, {130, 170, 10, 1.5}, 0.16, 0.62, 1, 0.9, 340},
    {Habit::kScrub, Kind::kGrass, 3, {130, 190, 60, 5}, 0.14, 0.42, 1, 0.45, 220},
    {Habit::kScrub, Kind::kStone, 2.2, {520, 800, 15, 22}, 0.04, 0.16, 1.1, 0.25, 190},
    {Habit::kScrub, Kind::kStone, 1, {3000, 4200, 150, 200}, 0.014, 0.036, 1.1, 0.15, 85},
};

bool is_plant(Kind kind) { return kind != Kind::kDune && kind != Kind::kStone; }

/// A longer lens sees further. A loop shows fewer laps of a large thing, which would line up.
double reach_in(const DesertLayout& layout, double usual) {
  constexpr double kLeastInLoop = 480;
  const double reach = usual * std::clamp(0.6 * layout.magnification, 1.0, 2.5);
  return layout.view.lap > 0 ? std::min(reach, std::max(3 * layout.view.lap, kLeastInLoop)) : reach;
}

/// Things grow out of the ground far away, too slowly to be seen to, so that none pops in.
template <class Visit>
void visit_grown(const DesertLayout& layout, Specimen specimen, double reach, const Visit& visit) {
  const Place seen = layout.camera.to_view(specimen.place);
  const double grown = std::min(1.7 * (1 - std::hypot(seen.x, seen.z) / reach), 1.0);
  specimen.size *= grown * (2 - grown);
  if (grown > 0) visit(specimen);
}

/// The ground that a camera sees, out to a distance: a triangle.
class Footprint {
 public:
  Footprint(const Camera& camera, double distance)
      : corners_{camera.position, camera.to_world({camera.right(-1) * distance, distance}),
                 camera.to_world({camera.right(camera.size.width) * distance, distance})} {}

  double first_z() const { return std::ranges::min(corners_, {}, &Place::z).z; }
  double last_z() const { return std::ranges::max(corners_, {}, &Place::z).z; }

  /// The least and the most x between two values of z.
  std::pair<double, double> across(double from, double to) const {
    std::pair<double, double> span{HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < corners_.size(); ++i) {
      const Place a = corners_[i];
      const Place b = corners_[(i + 1) % corners_.size()];
      if (std::max(a.z, b.z) < from || std::min(a.z, b.z) > to) continue;
      for (const Place end : {a, b}) {
        const double z = std::clamp(end.z, from, to);
        const double x = z == end.z ? end.x : std::lerp(a.x, b.x, (z - a.z) / (b.z - a.z));
        span = {std::min(span.first, x), std::max(span.second, x)};
      }
    }
    return span;
  }

 private:
  std::array<Place, 3> corners_;
};

/// One population in one land.
class Cells {
 public:
  Cells(const DesertLayout& layout, const Landmarks& landmarks, std::uint32_t index)
      : layout_(layout),
        landmarks_(landmarks),
        population_(kPopulations[index]),
        kind_(population_.habit == Habit::kTrees ? tree_of(layout) : population_.kind),
        dice_(layout.dice(160 + index)),
        length_(fit_to_lap(population_.cell, layout.view.lap)),
        rows_per_lap_(std::llround(layout.view.lap / length_)) {
    const auto terrain =
        static_cast<size_t>(layout.terrain) - static_cast<size_t>(Terrain::kMountains);
    const double abundance = dice_.between(0.7, 1.3) * (is_plant(kind_) ? layout.land.plants : 1);
    chance_ = abundance * population_.per_hectare[terrain] * 1e-4 * population_.cell * length_;
  }

  /// Whether a dune of this population lies over a place.
  bool covers(Place place) const {
    if (kind_ != Kind::kDune || chance_ == 0) return false;
    const auto dune = occupant(cell_of(place.x - layout_.route.centre(place.z), population_.cell),
                               cell_of(place.z, length_));
    return dune && std::hypot(place.x - dune->place.x, place.z - dune->place.z) <
                       0.75 * dune->size * dune->stretch;
  }

  template <class Visit>
  void for_each_in_view(const Visit& visit) const {
    if (chance_ == 0) return;
    const Camera& camera = layout_.camera;
    const double reach = reach_in(layout_, population_.reach);
    const Footprint footprint(camera, std::min(reach, 2 * population_.largest / camera.pixel));
    // For its width or its shadow, the shutter, and the road's drift within a cell.
    const double margin =
        population_.largest * (population_.habit == Habit::kTrees ? 1.3 * layout_.shadow_length
                                                                  : 2 * population_.stretch) +
        layout_.view.exposure / 2 + 0.2 * length_;
    const std::int64_t last_row = cell_of(footprint.last_z() + margin, length_);
    for (std::int64_t row = cell_of(footprint.first_z() - margin, length_); row <= last_row;
         ++row) {
      const double start = static_cast<double>(row) * length_;
      const auto [left, right] = footprint.across(start - margin, start + length_ + margin);
      if (left > right) continue;
      const double centre = layout_.route.centre(start + length_ / 2);
      const std::int64_t last = cell_of(right + margin - centre, population_.cell);
      for (std::int64_t column = cell_of(left - margin - centre, population_.cell); column <= last;
           ++column) {
        if (const auto specimen = occupant(column, row))
          visit_grown(layout_, *specimen, reach, visit);
      }
    }
  }

 private:
  static std::int64_t cell_of(double at, double cell) {
    return static_cast<std::int64_t>(std::floor(at / cell));
  }

  std::optional<Specimen> occupant(std::int64_t column, std::int64_t row) const {
    const std::int64_t key = rows_per_lap_ > 0 ? floor_mod(row, rows_per_lap_) : row;
    Dice dice = dice_.fork(key).fork(column);
    if (!dice.chance(chance_ * fertility(column, key))) return {};

    const Habit habit = population_.habit;
    // Most scrub is small for its sort.
    const double growth = std::pow(dice.between(0, 1), habit == Habit::kScrub ? 2 : 1);
    const double size = std::lerp(population_.smallest, population_.largest, growth);
    const double stretch =
        population_.stretch * (habit == Habit::kScrub ? dice.between(0.9, 1.25) : 1);
    const double radius = size * stretch * (habit == Habit::kTrees ? 0.1 : 1);
    // A dune keeps within its cell, where `covers` looks for it.
    const double jitter = habit == Habit::kDunes ? 0.5 - 0.75 * radius / population_.cell : 0.45;
    const double from_road =
        (static_cast<double>(column) + 0.5 + dice.between(-jitter, jitter)) * population_.cell;
    const double z = (static_cast<double>(row) + 0.5 + dice.between(-jitter, jitter)) * length_;
    const Place place{layout_.route.centre(z) + from_road, z};
    if (std::abs(from_road) < layout_.route.half_width + population_.verge + radius ||
        (habit == Habit::kDunes && landmarks_.are_near(place, radius)) ||
        (habit == Habit::kTrees && landmarks_.is_in_foreground(place))) {
      return {};
    }
    return Specimen{kind_, place, size, stretch, dice.bits()};
  }

  double fertility(std::int64_t column, std::int64_t key) const {
    switch (population_.habit) {
      case Habit::kDunes: break;
      case Habit::kTrees: return column == -1 || column == 0 ? 4 : 1;
      case Habit::kScrub: return dice_.fork(~(key >> 2)).fork(column >> 1).between(0.1, 1.9);
    }
    return 1;
  }

  const DesertLayout& layout_;
  const Landmarks& landmarks_;
  const Population& population_;
  Kind kind_;
  Dice dice_;
  double length_;  ///< Of a cell, along z.
  std::int64_t rows_per_lap_;
  double chance_;
};

/// Visits the copies of something that repeats along the road, out to `reach` from the camera.
template <class Visit>
void repeat(const DesertLayout& layout, double z, double period, double reach, const Visit& visit) {
  if (period == 0) return visit(z);
  const double first = z + period * std::ceil((layout.camera.position.z - reach - z) / period);
  for (int i = 0; first + i * period < layout.camera.position.z + reach; ++i)
    visit(first + i * period);
}

}  // namespace

void scatter(const DesertLayout& layout, const std::function<void(const Specimen&)>& visit) {
  const Landmarks landmarks(layout);
  std::vector<Cells> placed;
  for (std::uint32_t index = 0; index < std::size(kPopulations); ++index) {
    const Cells cells(layout, landmarks, index);
    cells.for_each_in_view([&](const Specimen& specimen) {
      const auto is_over_it = [&](const Cells& earlier) { return earlier.covers(specimen.place); };
      if (std::ranges::none_of(placed, is_over_it)) visit(specimen);
    });
    placed.push_back(cells);
  }

  const double plant_reach = reach_in(layout, 720 * std::max(layout.magnification, 1.0));
  for (Specimen plant : landmarks.plants()) {
    repeat(layout, plant.place.z, layout.view.lap, plant_reach, [&](double z) {
      plant.place.z = z;
      visit_grown(layout, plant, plant_reach, visit);
    });
  }
  if (!layout.route.has_posts) return;
  const double post_reach = reach_in(layout, 600);
  repeat(layout, 2, fit_to_lap(32, layout.view.lap), post_reach, [&](double z) {
    for (const double side : {-1.0, 1.0}) {
      const double x = layout.route.centre(z) + side * (layout.route.half_width + 0.6);
      visit_grown(layout, {.kind = Kind::kPost, .place = {x, z}, .size = 0.85, .salt = 0},
                  post_reach, visit);
    }
  });
}

}  // namespace hazegen
