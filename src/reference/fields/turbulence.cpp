#include "reference/fields/fields.h"
#include "reference/noise.h"

namespace hazegen::reference {
namespace {

struct Phase {
  double value = 0;
  Vec2 gradient;

  Phase operator+(const Phase& other) const {
    return {value + other.value, gradient + other.gradient};
  }
  Phase operator*(double scale) const { return {value * scale, gradient * scale}; }
};

double b_spline(double x) {
  const auto cube = [](double t) { return t > 0 ? t * t * t : 0; };
  return (cube(2 - std::abs(x)) - 4 * cube(1 - std::abs(x))) / 6;
}

double b_spline_slope(double x) {
  const auto square = [](double t) { return t > 0 ? t * t : 0; };
  return std::copysign(1.0, x) * (4 * square(1 - std::abs(x)) - square(2 - std::abs(x))) / 2;
}

std::uint32_t scrambled(std::uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

/// A control point swings with variance 1, at a frequency from a triangular distribution.
double control_point(Vec2 node, int octave, std::uint32_t seed, double boils) {
  std::uint32_t key = scrambled(scrambled(seed) + octave + 1);
  key = scrambled(key + static_cast<std::uint32_t>(std::llround(node.y)));
  key = scrambled(key + static_cast<std::uint32_t>(std::llround(node.x)));
  const double frequency = 0.5234 * ((key >> 16) / 65536.0 - (key & 0xffff) / 65536.0);
  return std::numbers::sqrt2 *
         std::sin(2 * kPi * (scrambled(key) * 0x1p-32 + fract(frequency * boils)));
}

/// `point` is in the octave's cells, and so is the gradient.
Phase spline_octave(Vec2 point, int octave, std::uint32_t seed, double boils) {
  Phase sum;
  for (const double j : {-1, 0, 1, 2}) {
    for (const double i : {-1, 0, 1, 2}) {
      const Vec2 node{std::floor(point.x) + i, std::floor(point.y) + j};
      const auto [x, y] = point - node;
      const Phase basis{b_spline(x) * b_spline(y),
                        {b_spline_slope(x) * b_spline(y), b_spline(x) * b_spline_slope(y)}};
      sum = sum + basis * control_point(node, octave, seed, boils);
    }
  }
  return sum;
}

/// Octaves whose variance grows as their size to the 5/3, scaled so that the value, and the
/// gradient on each axis, have an RMS of 1. `point` is in widths.
Phase kolmogorov_phase(const Frame& frame, Vec2 point, std::uint32_t seed, double boils) {
  constexpr double kSplineEnergy = 151.0 / 315;
  constexpr double kSlopeEnergy = 2.0 / 3;
  const Params& params = frame.params;
  const double pixel = std::max(1.0, 1 / frame.canvas.pixel_aspect) / frame.canvas.size.width;
  const double last = std::log2(params.turbulence.outer_scale / params.turbulence.inner_scale);
  Phase sum;
  double value_variance = 0;
  double gradient_variance = 0;
  for (int octave = 0; value_variance == 0 || octave < last + 1; ++octave) {
    const double cell = std::ldexp(params.turbulence.inner_scale / 3, octave);
    if (cell < pixel) continue;
    // The octave past the outer scale fades in, so that the scale need not be a power of two.
    const double share = value_variance == 0 ? 1 : std::min(1.0, last + 1 - octave);
    const double variance = share * std::pow(cell, 5.0 / 3);
    const Phase part = spline_octave(point * (1 / cell), octave, seed, boils);
    sum = sum + Phase{part.value, part.gradient * (1 / cell)} * std::sqrt(variance);
    value_variance += variance * kSplineEnergy * kSplineEnergy;
    gradient_variance += variance * kSplineEnergy * kSlopeEnergy / (cell * cell);
  }
  return {sum.value / std::sqrt(value_variance), sum.gradient * (1 / std::sqrt(gradient_variance))};
}

}  // namespace

FieldValue turbulence_field(const Frame& frame, Vec2 uv) {
  const Moment& moment = frame.moment;
  const Phase phase = looped(moment, [&](const auto& position, std::uint32_t seed) {
    const Vec2 carried =
        turned(frame.params, {position(moment.motion("wind")), position(moment.motion("rise"))});
    return kolmogorov_phase(frame, Vec2{uv.x, uv.y / frame.canvas.aspect()} - carried, seed,
                            position(moment.motion("boil-time")));
  });
  return {.offset = phase.gradient, .softness = smoothstep(-1, 1.5, phase.value)};
}

}  // namespace hazegen::reference
