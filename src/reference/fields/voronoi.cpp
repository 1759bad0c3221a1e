#include "reference/fields/fields.h"
#include "reference/noise.h"

namespace hazegen::reference {
namespace {

Vec2 voronoi_hash(Vec2 cell) {
  const auto i = static_cast<std::uint32_t>(std::llround(cell.x));
  const auto j = static_cast<std::uint32_t>(std::llround(cell.y));
  const std::uint32_t b = j ^ 1103515245U;
  const std::uint32_t a = (i + b) * b;
  const std::uint32_t x = (a ^ (a >> 5)) * 0x27d4eb2dU;
  const std::uint32_t y = b ^ (x << 3);
  return {(x >> 8) / 16777215.0, (y >> 8) / 16777215.0};
}

/// The cell that a pattern which repeats by `period` has at `cell`.
Vec2 first_repeat(Vec2 cell, Vec2 period) {
  if (period.y != 0) return cell - period * std::floor(cell.y / period.y);
  if (period.x != 0) return cell - period * std::floor(cell.x / period.x);
  return cell;
}

}  // namespace

FieldValue voronoi_field(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const Motion right = frame.travel("voronoi-rise").x * (1 / frame.canvas.aspect());
  const Motion up = frame.travel("voronoi-rise").y;
  const Vec2 lap{right.whole_per_loop(), up.whole_per_loop()};
  const TiledLattice tile(params, params.voronoi.density, params.voronoi.density);
  const Vec2 point = uv * (params.haze.tile ? tile.per_u : params.voronoi.density) -
                     Vec2{right.closed(), up.closed()};

  const Motion swings = frame.motion("speed") * (0.5 / kPi);
  const double reach = frame.moment.loops ? std::min(1.0, swings.per_loop) : 1;
  const double angle = params.voronoi.angle + params.voronoi.angle_speed * reach *
                                                  std::sin(2 * kPi * swings.closed_cycles());

  const auto scatter = [&](Vec2 cell) {
    const Vec2 first =
        params.haze.tile ? in_first_tile(cell, tile.period) : first_repeat(cell, lap);
    const Vec2 random = voronoi_hash(first + seed_offset(params.world.seed));
    return Vec2{std::sin(angle * random.y), std::cos(angle * random.x)};
  };
  // A tile closes its loop by moving each point to the place of the one a lap ahead.
  const auto morphed_scatter = [&](Vec2 cell) {
    if (!params.haze.tile || length(in_first_tile(lap, tile.period)) == 0) return scatter(cell);
    const double turn = frame.moment.loop_progress * kPi / 2;
    const Vec2 both = scatter(cell) * std::cos(turn) + scatter(cell + lap) * std::sin(turn);
    return Vec2{std::clamp(both.x, -1.0, 1.0), std::clamp(both.y, -1.0, 1.0)};
  };

  double nearest = 8;
  for (const double j : {-1, 0, 1}) {
    for (const double i : {-1, 0, 1}) {
      const Vec2 cell{std::floor(point.x) + i, std::floor(point.y) + j};
      const Vec2 inside = Vec2{0.5, 0.5} + morphed_scatter(cell) * 0.5;
      nearest = std::min(nearest, length(cell - point + inside));
    }
  }
  return {turned(params, {nearest, 0})};
}

}  // namespace hazegen::reference
