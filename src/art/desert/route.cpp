#include "art/desert/route.h"

#include <algorithm>

#include "core/maths.h"

namespace hazegen {
namespace {

double angle_at(const Route::Bend& bend, double z) {
  return kTau * (z / bend.wavelength + bend.phase);
}

/// A short lap gets gentler bends, or the road would be a slalom.
Route::Bend bend_of(double amplitude, double wavelength, double phase, double lap) {
  const double fitted = fit_to_lap(wavelength, lap);
  return {amplitude * std::pow(fitted / wavelength, 2), fitted, phase};
}

}  // namespace

double fit_to_lap(double wanted, double lap) {
  return lap > 0 ? lap / std::max(1.0, std::round(lap / wanted)) : wanted;
}

Route::Route(Road road, Dice dice, double swing, double lap) : is_paved(road != Road::kNone) {
  const bool winds = dice.chance(0.5);
  has_posts = dice.chance(0.5) && is_paved;
  has_edge_lines = dice.chance(0.9);
  markings = dice.chance(0.55)  ? Markings::kDashed
             : dice.chance(0.5) ? Markings::kDouble
                                : Markings::kDashedAndSolid;
  half_width = dice.between(2.0, 2.7);
  lane = half_width * dice.between(0.1, 0.45);
  age = dice.between(0, 1);
  if (!is_paved) {
    half_width = 0.4;
    lane = 0;
  }
  // Bends that repeat in less than this look like ripples.
  constexpr double kShortestWindingLap = 200;
  const bool has_room = lap == 0 || lap >= kShortestWindingLap;
  if (road != Road::kWinding && (road != Road::kAuto || !winds || !has_room)) return;
  const auto bend = [&](double amplitude, double wavelength) {
    const double scale = dice.between(0.85, 1.2);
    return bend_of(swing * scale * amplitude, scale * wavelength, dice.between(0, 1), lap);
  };
  bends = {bend(3, 280), bend(9, 1100)};
}

double Route::centre(double z) const {
  double x = 0;
  for (const Bend& bend : bends) x += bend.amplitude * std::sin(angle_at(bend, z));
  return x;
}

double Route::heading(double z) const {
  double slope = 0;
  for (const Bend& bend : bends) {
    slope += bend.amplitude * kTau / bend.wavelength * std::cos(angle_at(bend, z));
  }
  return std::atan(slope);
}

}  // namespace hazegen
