#include "air/bundle.h"

#include <algorithm>
#include <cmath>

#include "core/heading.h"

namespace hazegen {
namespace {

/// A box with fractional ends that has the variance, along one axis, of a disc of this radius. Its
/// response is within 0.03 of the disc's down to the first zero, and it is separable.
std::vector<double> box_for_disc(double radius) {
  const double variance = radius * radius / 4;
  const double whole = std::floor((std::sqrt(12 * variance + 1) - 1) / 2);
  const double end = (2 * whole + 1) * (whole * (whole + 1) - 3 * variance) /
                     (6 * (variance - (whole + 1) * (whole + 1)));
  const double total = 2 * whole + 1 + 2 * end;
  std::vector<double> weights(2 * static_cast<size_t>(whole) + 3, 1 / total);
  weights.front() = weights.back() = end / total;
  return weights;
}

/// Even instants that have the variance of the whole exposure.
std::vector<double> instants(double shutter, double frequency) {
  constexpr double kPerCycle = 2.5;
  constexpr double kMost = 16;
  if (shutter * frequency == 0) return {0};
  const double count = std::clamp(std::ceil(shutter * frequency * kPerCycle), 2.0, kMost);
  std::vector<double> delays(static_cast<size_t>(count));
  for (size_t i = 0; i < delays.size(); ++i) {
    delays[i] = (static_cast<double>(i) - (count - 1) / 2) * shutter / std::sqrt(count * count - 1);
  }
  return delays;
}

}  // namespace

double sideways_across(double direction) {
  const Heading heading(direction);
  return heading.y * heading.y - heading.x * heading.x;
}

// Three times the strength folds nothing, but is too soft where the heat is strong.
double automatic_diffusion(double strength) {
  constexpr double kWidest = 0.05;
  return std::min(strength * (1.9 + 1.1 / (1 + strength / 0.002)), kWidest);
}

double automatic_shutter(double strength) { return strength / (strength + 0.001) / 50; }

Bundle Bundle::plan(const Params& params, const Canvas& canvas, const FieldDetail& detail,
                    double strength) {
  const double automatic = detail.softening * strength;
  const double diffusion = params.haze.diffusion.value_or(automatic_diffusion(automatic));
  const double shutter = params.haze.shutter.value_or(automatic_shutter(automatic));
  if (diffusion == 0 && shutter == 0) return {};

  constexpr double kNodesPerWavelength = 6.1;
  constexpr double kFinestStep = 2;
  constexpr double kCoarsestStep = 32;
  const double pixels = canvas.size.width * params.anchor.scale;
  const double radius = diffusion * pixels;
  const double tall = std::min(radius * canvas.pixel_aspect, 1.0 * canvas.size.height);
  const double resolving = detail.wavelength * pixels / kNodesPerWavelength;
  const double step = std::max(std::clamp(resolving, kFinestStep, kCoarsestStep),
                               std::max(radius, tall) / kMostNodesInRadius);
  const auto fitted = [&](int side) {
    return params.haze.tile ? side / std::ceil(side / step) : step;
  };
  const double sideways = std::max(detail.sideways, 0.0);
  const double across = fitted(canvas.size.width);
  const double down = fitted(canvas.size.height);
  return {across,
          down,
          box_for_disc(radius / across),
          box_for_disc(tall / down),
          instants(shutter, detail.frequency),
          std::sqrt(1 - sideways),
          std::sqrt(2 * sideways)};
}

}  // namespace hazegen
