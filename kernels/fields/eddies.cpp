#include "kernels/fields/eddies.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/eddies.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

HWY_INLINE Bits scramble(Bits x) {
  x = (x ^ hn::ShiftRight<16>(x)) * bits(0x7feb352d);
  x = (x ^ hn::ShiftRight<15>(x)) * bits(0x846ca68b);
  return x ^ hn::ShiftRight<16>(x);
}

/// Each point swings at its own frequency, the difference of two uniform numbers. The correlation
/// over time is then sinc², which is 1/e after this many turns of the fastest.
constexpr double kTurnsPerBoil = 0.5234;
constexpr double kFastest = 0x10000;

/// `clock` is the turns made at frequency 1, in 32-bit fixed point, which wraps without loss.
HWY_INLINE Float oscillate(Bits hash, std::uint32_t clock) {
  const Bits frequency = hn::ShiftRight<16>(hash) - (hash & bits(0xffff));
  const Bits phase = scramble(hash) + frequency * bits(clock);
  return sin_turns(to_float(phase) * 0x1p-32f);
}

/// One step of subdivision: a point that falls on a coarse one, or midway between two.
HWY_INLINE Float on_point(Float before, Float at, Float after) {
  return (before + after) * 0.125f + at * 0.75f;
}
HWY_INLINE Float between_points(Float before, Float after) { return (before + after) * 0.5f; }

/// The points on the next coarser lattice that `fine` depends on.
ControlPoints coarser_than(const ControlPoints& fine) {
  return {{(fine.first().x >> 1) - 1, (fine.first().y >> 1) - 1},
          fine.size().width / 2 + 4,
          fine.size().height / 2 + 4};
}

void subdivide(const ControlPoints& coarse, const ControlPoints& fine) {
  const int coarse_width = coarse.size().width;
  const Row tall(coarse_width);
  const Row wide(2 * coarse_width);
  for (std::int64_t y = fine.first().y; y < fine.first().y + fine.size().height; ++y) {
    const float* const below = coarse.row((y >> 1) - 1);
    const float* const at = coarse.row(y >> 1);
    const float* const above = coarse.row((y >> 1) + 1);
    for (int x = 0; x < coarse_width; x += kLanes) {
      store((y & 1) == 0 ? on_point(load(below + x), load(at + x), load(above + x))
                         : between_points(load(at + x), load(above + x)),
            tall + x);
    }
    for (int x = 0; x < coarse_width; x += kLanes) {
      const Float centre = load(tall + x + 1);
      const Float right = load(tall + x + 2);
      hn::StoreInterleaved2(on_point(load(tall + x), centre, right).lanes,
                            between_points(centre, right).lanes, FloatTag{}, wide + 2 * x);
    }
    std::copy_n(wide + (fine.first().x & 1), fine.size().width, fine.row(y));
  }
}

// NOLINTNEXTLINE(misc-no-recursion): once per octave, of which there are at most eleven.
void sum_from_octave(const EddySpectrum& spectrum, size_t octave, std::uint32_t seed,
                     std::uint32_t clock, const ControlPoints& points) {
  if (octave + 1 < spectrum.amplitudes.size()) {
    const ControlPoints coarse = coarser_than(points);
    sum_from_octave(spectrum, octave + 1, seed, clock, coarse);
    subdivide(coarse, points);
  }
  const auto amplitude = static_cast<float>(spectrum.amplitudes[octave]);
  const Bits octave_key = scramble(scramble(bits(seed)) + bits(spectrum.first_octave + octave + 1));
  for (std::int64_t y = points.first().y; y < points.first().y + points.size().height; ++y) {
    const Bits row_key = scramble(octave_key + bits(static_cast<std::uint32_t>(y)));
    float* const values = points.row(y);
    for (int x = 0; x < points.size().width; x += kLanes) {
      const Bits column =
          hn::Iota(BitsTag{}, 0) + bits(static_cast<std::uint32_t>(points.first().x + x));
      store(load(values + x) + oscillate(scramble(row_key + column), clock) * amplitude,
            values + x);
    }
  }
}

}  // namespace

void sum_eddies(const EddySpectrum& spectrum, std::uint32_t seed, double boils,
                const ControlPoints& finest) {
  const double turns = boils * kTurnsPerBoil / kFastest;
  const auto clock = static_cast<std::uint32_t>(std::llround((turns - std::floor(turns)) * 0x1p32));
  sum_from_octave(spectrum, 0, seed, clock, finest);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

EddySpectrum::EddySpectrum(const FramePlan& plan) {
  // A spline's gradient is strongest at a wavelength of about three cells.
  const Params& params = plan.params();
  const double pixel = std::max(1.0, 1 / plan.canvas.pixel_aspect) / plan.width();
  for (cell = params.turbulence.inner_scale / 3; cell < pixel; cell *= 2) ++first_octave;

  // The integrals of a cubic B-spline's square and its derivative's; a sinusoid's variance is ½.
  constexpr double kSpline = 151.0 / 315;
  constexpr double kSlope = 2.0 / 3;
  const double span =
      std::log2(params.turbulence.outer_scale / params.turbulence.inner_scale) - first_octave;
  double gradient_variance = 0;
  double phase_variance = 0;
  for (int octave = 0; octave == 0 || octave < span + 1; ++octave) {
    const double share = octave == 0 ? 1 : std::min(1.0, span + 1 - octave);
    const double variance = share * std::exp2(octave * 5.0 / 3);
    amplitudes.push_back(std::sqrt(2 * variance));
    gradient_variance += variance * kSpline * kSlope * std::exp2(-2 * octave);
    phase_variance += variance * kSpline * kSpline;
  }
  for (double& amplitude : amplitudes) amplitude /= std::sqrt(gradient_variance);
  phase_rms = std::sqrt(phase_variance / gradient_variance);
}

}  // namespace hazegen

HAZEGEN_EXPORT(sum_eddies)
#endif
