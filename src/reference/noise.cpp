#include "reference/noise.h"

namespace hazegen::reference {
namespace {

/// From -2²⁰ up to 2²⁰, where a float can still tell neighbours apart.
float wrapped_coordinate(double whole) {
  return static_cast<float>(whole - 0x1p21 * std::floor(whole / 0x1p21 + 0.5));
}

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

double value_noise(Vec2 point, std::uint32_t seed) {
  const Vec2 cell{std::floor(point.x), std::floor(point.y)};
  const auto along_row = [&](double up) {
    return mix(hash(cell + Vec2{0, up}, seed), hash(cell + Vec2{1, up}, seed),
               smoothstep(0, 1, point.x - cell.x));
  };
  return mix(along_row(0), along_row(1), smoothstep(0, 1, point.y - cell.y));
}

double centred_octave(Vec2 point, int index, std::uint32_t seed) {
  return (value_noise(point * std::pow(2.1, index), seed) - 0.5) * std::pow(0.5, index + 1);
}

}  // namespace hazegen::reference
