#include "air/light_path.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/maths.h"
#include "hazegen/atmosphere.h"

namespace hazegen {
namespace {

/// Where each screen stands, from 0 at the subject to 1 at the lens, and its share of the phase's
/// variance. They give an even path's isoplanatic angle, and its tilt correlation within 0.015.
constexpr struct {
  double place;
  double share;
} kScreens[] = {{0.2630, 0.1636}, {0.7626, 0.6130}, {0.9684, 0.2234}};

/// The outer part of the core's radius, over which it gives way to the wings.
constexpr double kCoreFading = 0.3;

/// The octave whose cell is one aperture.
constexpr int kApertureOctave = 5;

/// Octaves from `first` to `last` that add up to the structure function 6.88·r^(5/3).
std::vector<LightPath::Octave> kolmogorov_octaves(int first, int last) {
  constexpr double kVarianceOfUnitCell = 4.1913;
  std::vector<LightPath::Octave> octaves;
  for (int number = first; number <= last; ++number) {
    const double cell = std::ldexp(1, number - kApertureOctave);
    // An eddy is three cells wide, and turns over in a time that grows as its size to the 2/3.
    octaves.push_back({number, cell, std::sqrt(kVarianceOfUnitCell * std::pow(cell, 5.0 / 3)),
                       std::pow(3 * cell, -2.0 / 3)});
  }
  return octaves;
}

/// Octaves whose gradient is the slope of the plane that best fits the phase over the aperture.
std::vector<LightPath::Octave> octaves_of_tilt() {
  auto octaves = kolmogorov_octaves(kApertureOctave - 1, kApertureOctave + 10);
  // The aperture averages small eddies away. These give one screen's tilt covariance within 1.1%.
  octaves[0].amplitude *= std::sqrt(0.4734);
  octaves[1].amplitude *= std::sqrt(0.9242);
  // Each octave has 2^(-1/3) of the last one's variance, and the largest stands for all the rest.
  octaves.back().amplitude /= std::sqrt(1 - std::exp2(-1.0 / 3));
  return octaves;
}

/// A PSF's energy beyond r, in λ/D, is `at_unit`·r^-`power`.
struct Wing {
  double at_unit;
  double power;

  double beyond(double radius) const { return at_unit * std::pow(radius, -power); }
  /// The energy of the Gaussian of this sigma, in a series an octave apart that adds up to the
  /// wing.
  double gaussian(double sigma) const {
    return 2 * std::numbers::ln2 * beyond(std::numbers::sqrt2 * sigma) / std::tgamma(power / 2);
  }
};

constexpr Wing kDiffractionWing{2 / (std::numbers::pi * std::numbers::pi), 1};

/// Kolmogorov's spectrum is the wing of light that is scattered once.
Wing scattered_wing(double d_over_r0) { return {0.0866 * std::pow(d_over_r0, 5.0 / 3), 5.0 / 3}; }

/// How much more is scattered twice, for this much once. It is fitted to a Monte Carlo.
double rescattering(double once) { return 1 + 2.3 * once; }

}  // namespace

LightPath::LightPath(const Params& params) : tilt_octaves(octaves_of_tilt()) {
  const AtmosphereParams& air = params.atmosphere;
  const Seeing seeing(air);
  d_over_r0_ = seeing.d_over_r0;
  pixel = air.pixel_pitch / (2 * seeing.nyquist_pitch);
  pixels_per_slope = 1 / (kTau * pixel);

  for (std::uint32_t i = 0; i < screens.size(); ++i) {
    const auto [place, share] = kScreens[i];
    const double shift = seeing.footprint / air.aperture * (1 - place) / place;
    // Cones half an aperture apart see unrelated detail, so a wider step would only cost more.
    const double widest = 0.5 * params.anchor.scale;
    screens[i] = {std::sqrt(share) * std::pow(d_over_r0_, 5.0 / 6), std::min(shift, widest),
                  std::min(shift, widest / kNodeSpacing), 1 / (place * air.aperture),
                  0x9e3779b9U * (i + 1)};
  }

  // Nearly all of a PSF's variation is within 0.82 λ/r0, or the third ring of the Airy pattern.
  core_radius = std::max(2, static_cast<int>(std::ceil(std::max(0.82 * d_over_r0_, 3.4) / pixel)));
  // Three samples to each r0 resolve the phase, and keep the PSF's aliases well outside its core.
  const double needed = 3.2 * std::max(d_over_r0_, (core_radius + 0.5) * pixel);
  pupil_samples =
      std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(needed)))), 16, 64);
  const int finest = kApertureOctave + 1 - std::countr_zero(static_cast<unsigned>(pupil_samples));
  // Larger eddies than these are flat across the aperture.
  pupil_octaves = kolmogorov_octaves(finest, kApertureOctave + 2);
  // The finest stands in for the light that finer ones would send into the core.
  pupil_octaves.front().amplitude *= 1.1;

  constexpr double kWidestStep = 0.625;  // In λ/D, where 0.5 is Nyquist's.
  points_per_pixel = 2 * static_cast<int>(std::ceil((pixel / kWidestStep - 1) / 2)) + 1;
  // A box, widened to have the variance of the whole pixel.
  pixel_weights.resize(points_per_pixel + 2);
  for (int i = 0; i < points_per_pixel; ++i) {
    pixel_weights[i] += 1.0 / 24;
    pixel_weights[i + 1] += 22.0 / 24;
    pixel_weights[i + 2] += 1.0 / 24;
  }

  const double core_edge = (1 - kCoreFading / 2) * (core_radius + 1) * pixel;
  diffracted_ = kDiffractionWing.beyond(core_edge);
  scattered_ = scattered_wing(d_over_r0_).beyond(core_edge);
}

double LightPath::pupil_amplitude(int column, int row) const {
  const double centre = (pupil_samples - 1) / 2.0;
  return std::clamp(centre + 1 - std::hypot(column - centre, row - centre), 0.0, 1.0);
}

double LightPath::core_share(int dx, int dy) const {
  return smoothstep(0, kCoreFading, 1 - std::hypot(dx, dy) / (core_radius + 1));
}

double LightPath::wing_energy(double sigma) const {
  // Narrow ones lie within the core, and the widest hold under 0.5% of the light.
  const double cores = sigma / (core_radius + 1);
  const double share = cores > 10 ? 0 : std::clamp((cores - 0.22) / 0.2, 0.0, 1.0);
  return share * (kDiffractionWing.gaussian(sigma * pixel) +
                  scattered_wing(d_over_r0_).gaussian(sigma * pixel) * rescattering(scattered_));
}

double LightPath::wing_gain(double phase_gain) const {
  const auto outside = [&](double once) { return diffracted_ + once * rescattering(once); };
  return outside(scattered_ * phase_gain * phase_gain) / outside(scattered_);
}

std::uint32_t exposure_number(const Moment& moment) {
  // Ticks are finer than any frame rate, and coarse enough to hide the rounding of a time.
  constexpr double kTicks = 0x1p20;
  return static_cast<std::uint32_t>(
      std::llround(kTicks * (moment.loops ? moment.loop_progress : moment.motion("speed").now)));
}

}  // namespace hazegen
