#include "reference/noise.h"

namespace hazegen::reference {
namespace {

/// From -2²⁰ up to 2²⁰, where a float can still tell neighbours apart.
float wrapped_coordinate(double whole) {
  return static_cast<float>(whole - 0x1p21 * std::floor(whole / 0x1p21 + 0.5));
}

double frequency_of(int octave) { return std::pow(2.1, octave); }
double centred(double noise, int octave) { return (noise - 0.5) * std::pow(0.5, octave + 1); }

}  // namespace

Vec2 seed_offset(std::uint32_t seed) {
  return {static_cast<double>((seed * 2654435761U) >> 20),
          static_cast<double>((seed * 2246822519U) >> 20)};
}

double hash(Vec2 point, std::uint32_t seed) {
  const Vec2 moved = point + seed_offset(seed);
  const float angle = wrapped_coordinate(moved.x) * 127.1f + wrapped_coordinate(moved.y) * 311.7f;
  const float scaled = static_cast<float>(std::sin(static_cast<double>(angle))) * 43758.5453f;
  return scaled - std::floor(scaled);
}

Vec2 in_first_tile(Vec2 point, const LatticePeriod& period) {
  if (!period.repeats()) return point;
  const Vec2 right{static_cast<double>(period.columns), 0};
  const Vec2 up{static_cast<double>(period.skew), static_cast<double>(period.rows)};
  point = point - up * std::floor(point.y / up.y);
  return point - right * std::floor(point.x / right.x);
}

double value_noise(Vec2 point, std::uint32_t seed, const LatticePeriod& period) {
  const Vec2 cell{std::floor(point.x), std::floor(point.y)};
  const auto corner = [&](Vec2 which) { return hash(in_first_tile(cell + which, period), seed); };
  const auto along_row = [&](double up) {
    return mix(corner({0, up}), corner({1, up}), smoothstep(0, 1, point.x - cell.x));
  };
  return mix(along_row(0), along_row(1), smoothstep(0, 1, point.y - cell.y));
}

double centred_octave(Vec2 point, int index, std::uint32_t seed) {
  return centred(value_noise(point * frequency_of(index), seed), index);
}

double tiled_octave(const Params& params, Vec2 uv, Vec2 scale, Vec2 moved, int index,
                    std::uint32_t seed) {
  const double frequency = frequency_of(index);
  const TiledLattice tile(params, scale.x * frequency, scale.y * frequency);
  const Vec2 point = Vec2{uv.x * tile.per_u, uv.y * tile.per_v} + moved * frequency;
  return centred(value_noise(point, seed, tile.period), index);
}

}  // namespace hazegen::reference
