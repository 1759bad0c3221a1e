#include "hazegen/atmosphere.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "core/maths.h"

namespace hazegen {
namespace {

double fried_parameter(const AtmosphereParams& air) {
  const double wavenumber = kTau / air.wavelength;
  return std::pow(0.423 * wavenumber * wavenumber * air.cn2 * air.path_length * 3 / 8, -3.0 / 5);
}

std::string three_figures(double value) {
  std::array<char, 16> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 3).ptr};
}

}  // namespace

Seeing::Seeing(const AtmosphereParams& atmosphere)
    : r0(atmosphere.r0.value_or(fried_parameter(atmosphere))),
      d_over_r0(atmosphere.aperture / r0),
      isoplanatic_angle(0.314 * r0 / atmosphere.path_length),
      nyquist_pitch(atmosphere.wavelength * atmosphere.focal_length / (2 * atmosphere.aperture)),
      footprint(atmosphere.pixel_pitch * atmosphere.path_length / atmosphere.focal_length) {}

void validate(const AtmosphereParams& atmosphere) {
  const Seeing seeing(atmosphere);
  // The pupil has at most 64 samples across, and needs three to each r0.
  constexpr double kMostDOverR0 = 20;
  if (seeing.d_over_r0 > kMostDOverR0) {
    throw UsageError(
        "--haze atmosphere takes a D/r0 up to 20, not " + three_figures(seeing.d_over_r0) + ": " +
        (atmosphere.r0 ? "raise --r0" : "lower --cn2 or --path-length") + ", or lower --aperture");
  }
  // Finer pixels make the point-spread function too wide, and coarser ones outrun the pupil's grid.
  const double finest = seeing.nyquist_pitch * std::max(0.25, seeing.d_over_r0 / kMostDOverR0);
  const double coarsest = seeing.nyquist_pitch * 16;
  if (atmosphere.pixel_pitch < finest || atmosphere.pixel_pitch > coarsest) {
    throw UsageError("--pixel-pitch takes " + three_figures(finest) + " to " +
                     three_figures(coarsest) + " m with this lens and this air, not " +
                     three_figures(atmosphere.pixel_pitch));
  }
  if (seeing.footprint > atmosphere.aperture) {
    throw UsageError("--haze atmosphere needs a pixel to cover less of the subject than the " +
                     three_figures(atmosphere.aperture) + " m of --aperture, not " +
                     three_figures(seeing.footprint) +
                     " m: lower --path-length or --pixel-pitch, or raise --focal-length");
  }
}

}  // namespace hazegen
