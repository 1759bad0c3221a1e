#include "reference/phase.h"

#include "reference/noise.h"

namespace hazegen::reference {
namespace {

double b_spline(double x) {
  const auto cube = [](double t) { return t > 0 ? t * t * t : 0; };
  return (cube(2 - std::abs(x)) - 4 * cube(1 - std::abs(x))) / 6;
}

double b_spline_slope(double x) {
  const auto square = [](double t) { return t > 0 ? t * t : 0; };
  return std::copysign(1.0, x) * (4 * square(1 - std::abs(x)) - square(2 - std::abs(x))) / 2;
}

/// A control point swings with variance 1, at a frequency from a triangular distribution.
double control_point(Vec2 node, int lattice, std::uint32_t seed, double boils) {
  std::uint32_t key = scrambled(scrambled(seed) + lattice + 1);
  key = scrambled(key + static_cast<std::uint32_t>(std::llround(node.y)));
  key = scrambled(key + static_cast<std::uint32_t>(std::llround(node.x)));
  const double frequency = 0.5234 * ((key >> 16) / 65536.0 - (key & 0xffff) / 65536.0);
  return std::numbers::sqrt2 *
         std::sin(2 * kPi * (scrambled(key) * 0x1p-32 + fract(frequency * boils)));
}

/// `point` is in the lattice's cells, and so is the gradient.
Phase spline_lattice(Vec2 point, int lattice, std::uint32_t seed, double boils,
                     const LatticePeriod& period) {
  Phase sum;
  for (const double j : {-1, 0, 1, 2}) {
    for (const double i : {-1, 0, 1, 2}) {
      const Vec2 node{std::floor(point.x) + i, std::floor(point.y) + j};
      const auto [x, y] = point - node;
      const Phase basis{b_spline(x) * b_spline(y),
                        {b_spline_slope(x) * b_spline(y), b_spline(x) * b_spline_slope(y)}};
      sum = sum + basis * control_point(in_first_tile(node, period), lattice, seed, boils);
    }
  }
  return sum;
}

}  // namespace

std::uint32_t scrambled(std::uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

Phase octave_at(Vec2 point, int number, double cell, std::uint32_t seed, double boils,
                const LatticePeriod& period) {
  Phase sum;
  // Two lattices, half a cell apart, so that neither shows.
  for (const int half : {0, 1}) {
    sum = sum + spline_lattice(point * (1 / cell) - Vec2{0.5, 0.5} * half, 2 * number + half, seed,
                               boils, period);
  }
  return Phase{sum.value, sum.gradient * (1 / cell)} * std::sqrt(0.5);
}

Kolmogorov::Kolmogorov(double inner_scale, double outer_scale, double pixel, double zoom) {
  constexpr double kSplineEnergy = 151.0 / 315;
  constexpr double kSlopeEnergy = 2.0 / 3;
  const auto slope_variance = [](const Octave& octave) {
    return octave.variance * kSplineEnergy * kSlopeEnergy / (octave.cell * octave.cell);
  };
  const double last = std::log2(outer_scale / inner_scale);
  for (int number = 0; octaves_.empty() || number < last + 1; ++number) {
    const double cell = std::ldexp(inner_scale / 3, number);
    if (cell < pixel) continue;
    // The octave past the outer scale fades in, so that the scale need not be a power of two.
    const double share = octaves_.empty() ? 1 : std::min(1.0, last + 1 - number);
    const double fade = cell * zoom < pixel ? saturate(2 * cell * zoom / pixel - 1) : 1;
    const double size = octaves_.empty() ? 1 : cell / octaves_[0].cell;
    octaves_.push_back(
        {number, cell, share * std::pow(cell, 5.0 / 3), fade, std::pow(size, -2.0 / 3)});
    value_variance_ += octaves_.back().variance * kSplineEnergy * kSplineEnergy;
    gradient_variance_ += slope_variance(octaves_.back());
  }
  // Six rounds bring the whole's correlation after one boil to 1/e. An octave's is a sinc².
  for (int round = 0; round < 6; ++round) {
    double correlation = 0;
    for (const Octave& octave : octaves_) {
      const double angle = 1.6443 * octave.boil_rate;
      correlation +=
          slope_variance(octave) / gradient_variance_ * std::pow(std::sin(angle) / angle, 2);
    }
    for (Octave& octave : octaves_) octave.boil_rate /= std::sqrt(-std::log(correlation));
  }
}

void Kolmogorov::repeat(const LatticePeriod& period, double cell) {
  for (Octave& octave : octaves_) octave.period = period * std::llround(cell / octave.cell);
}

Phase Kolmogorov::at(Vec2 point, std::uint32_t seed, double boils) const {
  Phase sum;
  for (const auto& [number, cell, variance, fade, boil_rate, period] : octaves_) {
    sum = sum + octave_at(point, number, cell, seed, boils * boil_rate, period) *
                    (fade * std::sqrt(variance));
  }
  return {sum.value / std::sqrt(value_variance_),
          sum.gradient * (1 / std::sqrt(gradient_variance_))};
}

}  // namespace hazegen::reference
