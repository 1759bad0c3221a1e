// The distance to the nearest of a grid of wandering points, as a displacement across the heading.
#include <optional>

#include "kernels/fields/field.h"
#include "kernels/noise/lattice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/voronoi.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// Two numbers from 0 to 1 for a cell: the hash of Unity's Voronoi node.
HWY_INLINE Vec2 cell_hash(Int column, Int row) {
  const Bits b = hn::BitCast(BitsTag{}, row) ^ bits(1103515245);
  const Bits a = (hn::BitCast(BitsTag{}, column) + b) * b;
  const Bits x = (a ^ hn::ShiftRight<5>(a)) * bits(0x27d4eb2d);
  const Bits y = b ^ hn::ShiftLeft<3>(x);
  return Vec2{to_float(hn::ShiftRight<8>(x)), to_float(hn::ShiftRight<8>(y))} * (1.0f / 0xffffff);
}

float scatter_turns(const FramePlan& plan) {
  const Moment& moment = plan.moment;
  const Motion cycles = plan.motion("speed") * (1 / kTau);
  // A loop shorter than the swing swings less far, not faster.
  const double reach = moment.loops ? std::min(1.0, cycles.per_loop) : 1;
  const double swing =
      moment.params.voronoi.angle_speed * reach * std::sin(kTau * cycles.closed_cycles());
  return static_cast<float>((moment.params.voronoi.angle + swing) / kTau);
}

class Voronoi : public Field {
 public:
  explicit Voronoi(const FramePlan& plan)
      : width_(plan.width()),
        across_(Displacements(plan).across),
        scatter_(scatter_turns(plan)),
        morph_turns_(static_cast<float>(plan.moment.loop_progress / 4)),
        origin_(seed_origin(plan.params().world.seed)) {
    const Travel rise = plan.travel("voronoi-rise");
    const Motion right = rise.x * (1 / plan.canvas.aspect());
    const Motion up = rise.y;
    lap_ = {static_cast<std::int64_t>(right.whole_per_loop()),
            static_cast<std::int64_t>(up.whole_per_loop())};
    double density = plan.params().voronoi.density;
    if (plan.params().haze.tile) {
      const TiledLattice tile(plan.params(), density, density);
      density = tile.per_u;
      tile_ = tile.period;
      lap_ = wrap(lap_, tile_);
    }
    const Axis x = plan.u() * density + -right.closed();
    y_ = plan.v() * density + -up.closed();
    // The tables start a cell to the left of the first column's.
    first_cell_ = static_cast<std::int64_t>(std::floor(x.first)) - 1;
    x_ = x + -std::floor(x.first);
    cells_ = static_cast<int>(x_.at(round_up(width_, kMaxLanes))) + 4;
    for (int i = 0; i < 3; ++i) strips_.push_back({Row(cells_), Row(cells_), Row(cells_)});
  }

  Outputs outputs() const override { return {.vertical = across_.y != 0}; }

  void row(int y, float gain, FieldRow out) override {
    const double height = y_.at(y);
    const float* point_x[3];
    const float* squared_dy[3];
    for (int i = 0; i < 3; ++i) {
      const auto lattice_row = static_cast<std::int64_t>(std::floor(height)) + i - 1;
      const Strip& points = strip(lattice_row);
      const auto above = static_cast<float>(height - static_cast<double>(lattice_row));
      for (int cell = 0; cell < cells_; cell += kLanes) {
        const Float dy = load(points.y + cell) - above;
        store(dy * dy, points.squared_dy + cell);
      }
      point_x[i] = points.x;
      squared_dy[i] = points.squared_dy;
    }

    Walk walk(x_);
    const Displacements::Pixels across = across_ * gain;
    for (int x = 0, width = width_; x < width; x += kLanes) {
      const Float position = walk.next();
      const auto squared_distance = [&](const auto& cell) HWY_ATTR {
        Float nearest[3];
        for (int i = 0; i < 3; ++i) {
          const auto to = [&](int neighbour) HWY_ATTR {
            const Float dx = cell(point_x[i] + neighbour) - position;
            return fma(dx, dx, cell(squared_dy[i] + neighbour));
          };
          nearest[i] = min(min(to(0), to(1)), to(2));
        }
        return min(min(nearest[0], nearest[1]), nearest[2]);
      };
      // Most vectors lie in one cell, and need no permutes.
      const Int cells = to_int(floor(position));
      const int first = hn::GetLane(cells);
      const Float offset = sqrt(all_within(cells - ints(first), 0)
                                    ? squared_distance([first](const float* table)
                                                           HWY_ATTR { return Float(table[first]); })
                                    : squared_distance(Lookup(cells)));
      store(offset * across.x, out.dx + x);
      if (out.dy) store(offset * across.y, out.dy + x);
    }
  }

 private:
  /// The points of one row of cells.
  struct Strip {
    Row x;
    Row y;
    Row squared_dy;
    std::optional<std::int64_t> held;
  };

  /// The cell whose point this one has. A loop that is no tile repeats after each lap.
  LatticePoint first_repeat(LatticePoint cell) const {
    if (tile_.repeats()) return wrap(cell, tile_);
    std::int64_t laps = 0;
    if (lap_.y != 0) {
      laps = floor_divide(cell.y, lap_.y);
    } else if (lap_.x != 0) {
      laps = floor_divide(cell.x, lap_.x);
    }
    return {cell.x - laps * lap_.x, cell.y - laps * lap_.y};
  }

  /// Where the points lie in a vector of cells from `first` rightwards, from -1 to 1.
  HWY_INLINE Vec2 scatter(LatticePoint first) const {
    std::int32_t cell_columns[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      cell_columns[lane] =
          static_cast<std::int32_t>(origin_.x + first_repeat({first.x + lane, first.y}).x);
    }
    const auto cell_row = static_cast<std::int32_t>(origin_.y + first_repeat(first).y);
    const Vec2 hash = cell_hash(hn::LoadU(IntTag{}, cell_columns), ints(cell_row));
    return {sin_turns(hash.y * scatter_), cos_turns(hash.x * scatter_)};
  }

  /// A tile that also repeated after each lap would have few different cells. So over a loop each
  /// point moves to the place of the one a lap ahead, by weights that keep the scatter.
  HWY_INLINE Vec2 morphed_scatter(LatticePoint first) const {
    const Vec2 own = scatter(first);
    if (!tile_.repeats() || (lap_.x == 0 && lap_.y == 0)) return own;
    const Vec2 ahead = scatter({first.x + lap_.x, first.y + lap_.y});
    const Vec2 both = own * cos_turns(morph_turns_) + ahead * sin_turns(morph_turns_);
    return {clamp(both.x, -1.0f, 1.0f), clamp(both.y, -1.0f, 1.0f)};
  }

  const Strip& strip(std::int64_t lattice_row) {
    Strip& points = strips_[(lattice_row % 3 + 3) % 3];
    if (points.held == lattice_row) return points;
    points.held = lattice_row;
    for (int cell = 0; cell < cells_; cell += kLanes) {
      const Vec2 point = morphed_scatter({first_cell_ + cell, lattice_row});
      store(columns(cell - 1) + 0.5f + 0.5f * point.x, points.x + cell);
      store(0.5f + 0.5f * point.y, points.y + cell);
    }
    return points;
  }

  int width_;
  Displacements::Pixels across_;
  float scatter_;
  float morph_turns_;
  LatticePoint origin_;
  LatticePoint lap_;  ///< The whole cells that the pattern travels in a loop.
  LatticePeriod tile_;
  Axis x_;
  Axis y_;
  std::int64_t first_cell_ = 0;
  int cells_ = 0;
  std::vector<Strip> strips_;
};

}  // namespace

std::unique_ptr<Field> make_voronoi(const FramePlan& plan, Band /*band*/) {
  return std::make_unique<Voronoi>(plan);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

FieldDetail voronoi_detail(const Moment& moment, const Canvas& canvas) {
  const VoronoiParams& cells = moment.params.voronoi;
  const double swings = std::abs(cells.angle_speed) * moment.params.haze.speed / kTau;
  // The creases between cells are finer than the cells.
  return {.wavelength = 0.5 / (cells.density * std::max(canvas.aspect(), 1.0)),
          .frequency = 2 * std::abs(moment.motion("voronoi-rise").per_second) + swings,
          .softening = 0,
          .sideways = sideways_across(moment.params.haze.direction)};
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_voronoi)
#endif
