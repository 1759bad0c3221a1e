#include "kernels/noise/eddies.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise/eddies.cpp"
#include <hwy/foreach_target.h>

#include "kernels/noise/scramble-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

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
  return {{(fine.first().x >> 1) - 1, ((fine.first().y - 1) >> 1) - 1},
          fine.size().width / 2 + 4,
          fine.size().height / 2 + 5};
}

/// Sets `fine` to the splines of `aligned`, plus those of `staggered` half a coarse cell further
/// on.
void subdivide(const ControlPoints& aligned, const ControlPoints& staggered,
               const ControlPoints& fine) {
  const int coarse_width = aligned.size().width;
  const Row first(coarse_width);
  const Row second(coarse_width);
  const auto subdivide_rows = [&](const ControlPoints& coarse, std::int64_t y,
                                  float* out) HWY_ATTR {
    const float* const below = coarse.row((y >> 1) - 1 + (y & 1));
    const float* const at = coarse.row(y >> 1);
    const float* const above = coarse.row((y >> 1) + 1);
    for (int x = 0; x < coarse_width; x += kLanes) {
      store((y & 1) == 0 ? on_point(load(below + x), load(at + x), load(above + x))
                         : between_points(load(at + x), load(above + x)),
            out + x);
    }
  };
  const auto skipped = static_cast<int>(fine.first().x / 2 - aligned.first().x);
  const float* const a = first + skipped;
  const float* const b = second + skipped;
  for (std::int64_t y = fine.first().y; y < fine.first().y + fine.size().height; ++y) {
    subdivide_rows(aligned, y, first);
    subdivide_rows(staggered, y - 1, second);
    float* const out = fine.row(y);
    for (int x = 0; 2 * x < fine.size().width; x += kLanes) {
      const Float even = on_point(load(a + x - 1), load(a + x), load(a + x + 1)) +
                         between_points(load(b + x - 1), load(b + x));
      const Float odd = between_points(load(a + x), load(a + x + 1)) +
                        on_point(load(b + x - 1), load(b + x), load(b + x + 1));
      hn::StoreInterleaved2(even.lanes, odd.lanes, FloatTag{}, out + 2 * x);
    }
  }
}

/// A vector of a lattice's columns, from `first` on. A `period` of 0 is none.
HWY_INLINE Bits lattice_columns(std::int64_t first, std::int64_t period) {
  if (period == 0) return hn::Iota(BitsTag{}, 0) + bits(static_cast<std::uint32_t>(first));
  // These start in the first tile, so floats hold them exactly.
  const Float column = columns(static_cast<int>(first));
  const auto length = static_cast<float>(period);
  return hn::BitCast(BitsTag{}, to_int(column - floor((column + 0.5f) * (1 / length)) * length));
}

/// `lattice` is 0 for an octave's aligned points, and 1 for its staggered ones.
void add_oscillators(const EddySpectrum::Octave& octave, int lattice, std::uint32_t seed,
                     double boils, const ControlPoints& points) {
  const double turns = boils * octave.boil_rate * kTurnsPerBoil / kFastest;
  const auto clock = static_cast<std::uint32_t>(std::llround((turns - std::floor(turns)) * 0x1p32));
  const auto amplitude = static_cast<float>(octave.amplitude);
  const LatticePeriod period = octave.period;
  const Bits lattice_key = scramble(scramble(bits(seed)) + bits(2 * octave.number + lattice + 1));
  for (std::int64_t y = points.first().y; y < points.first().y + points.size().height; ++y) {
    const LatticePoint first = wrap({points.first().x, y}, period);
    const Bits row_key = scramble(lattice_key + bits(static_cast<std::uint32_t>(first.y)));
    float* const values = points.row(y);
    for (int x = 0; x < points.size().width; x += kLanes) {
      const Bits column = lattice_columns(first.x + x, period.columns);
      store(load(values + x) + oscillate(scramble(row_key + column), clock) * amplitude,
            values + x);
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): once per octave, of which there are at most fourteen.
void sum_octaves(std::span<const EddySpectrum::Octave> octaves, std::uint32_t seed, double boils,
                 const ControlPoints& sum) {
  if (octaves.empty()) return;
  const ControlPoints aligned = coarser_than(sum);
  const ControlPoints staggered = coarser_than(sum);
  sum_octaves(octaves.subspan(1), seed, boils, aligned);
  add_oscillators(octaves.front(), 0, seed, boils, aligned);
  add_oscillators(octaves.front(), 1, seed, boils, staggered);
  subdivide(aligned, staggered, sum);
}

}  // namespace

void sum_eddies(const EddySpectrum& spectrum, std::uint32_t seed, double boils,
                const ControlPoints& finest) {
  sum_octaves(spectrum.octaves, seed, boils, finest);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

EddySpectrum::EddySpectrum(double inner_scale, double outer_scale, double pixel, double zoom) {
  // A spline's gradient is strongest at a wavelength of about three cells.
  double cell = inner_scale / 3;
  int first = 0;
  for (; cell < pixel; cell *= 2) ++first;

  // The integrals of a cubic B-spline's square and its derivative's.
  constexpr double kSpline = 151.0 / 315;
  constexpr double kSlope = 2.0 / 3;
  const double span = std::log2(outer_scale / inner_scale) - first;
  std::vector<double> gradient_variances;
  double phase_variance = 0;
  for (int i = 0; i == 0 || i < span + 1; ++i) {
    const double variance = (i == 0 ? 1 : std::min(1.0, span + 1 - i)) * std::exp2(i * 5.0 / 3);
    // An eddy turns over in a time that grows as its size to the power 2/3. Two lattices of
    // sinusoids, each of variance ½, have the variance of their amplitude's square.
    octaves.push_back({first + i, std::sqrt(variance), std::exp2(-i * 2.0 / 3)});
    gradient_variances.push_back(variance * kSpline * kSlope * std::exp2(-2 * i));
    phase_variance += variance * kSpline * kSpline;
  }
  const double gradient_variance =
      std::reduce(gradient_variances.begin(), gradient_variances.end());

  // Scales the rates until the whole has a correlation of 1/e after one boil.
  double pace = 1;
  for (int round = 0; round < 6; ++round) {
    double correlation = 0;
    for (size_t i = 0; i < octaves.size(); ++i) {
      const double angle = 1.6443 * pace * octaves[i].boil_rate;
      correlation += gradient_variances[i] * std::pow(std::sin(angle) / angle, 2);
    }
    pace /= std::sqrt(-std::log(correlation / gradient_variance));
  }

  spacing = cell / 2;
  double unit = 2 / std::sqrt(gradient_variance);
  for (; !octaves.empty() && spacing * zoom < pixel / 4; spacing *= 2, unit /= 2) {
    octaves.erase(octaves.begin());
  }
  if (octaves.empty()) spacing = pixel / zoom;
  phase_rms = std::sqrt(phase_variance) * unit;
  for (size_t i = 0; i < octaves.size(); ++i) {
    const double pixels = std::ldexp(2 * spacing * zoom, static_cast<int>(i));
    octaves[i].amplitude *= unit * (pixels < pixel ? 2 * pixels / pixel - 1 : 1);
    octaves[i].boil_rate *= pace;
  }
}

void EddySpectrum::repeat(const LatticePeriod& period, double cell) {
  double own_cell = spacing;
  for (Octave& octave : octaves) {
    own_cell *= 2;
    octave.period = period * std::llround(cell / own_cell);
  }
}

}  // namespace hazegen

HAZEGEN_EXPORT(sum_eddies)
#endif
