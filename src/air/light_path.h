// The atmosphere between a subject and a camera, as a few thin screens of turbulence. Lengths on a
// screen are in apertures: widths of the cone of light from one point of the subject to the lens.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hazegen/image.h"
#include "hazegen/moment.h"

namespace hazegen {

struct LightPath {
  explicit LightPath(const Params& params);

  struct Screen {
    double gain;  ///< Multiplies the octaves, to give radians of phase.
    /// How far the cone moves from one pixel to the next, for the tilt and for the pupil's phase.
    double tilt_shift;
    double pupil_shift;
    double per_metre;    ///< Apertures in a metre of wind.
    std::uint32_t salt;  ///< Mixed into the seed.
  };

  /// Splines of one size. The tilt and the pupil see the same ones where their numbers agree.
  struct Octave {
    int number;
    double cell;
    double amplitude;  ///< The RMS of a control point.
    double boil_rate;
  };

  /// Pixels between the nodes at which the point-spread function (PSF) is found.
  static constexpr int kNodeSpacing = 8;

  std::array<Screen, 3> screens{};
  std::vector<Octave> tilt_octaves;  ///< Both from the finest up, each twice as large as the last.
  std::vector<Octave> pupil_octaves;
  double pixels_per_slope;  ///< The tilt that a radian of phase across the aperture gives.

  double pixel;       ///< A pixel's width in λ/D.
  int pupil_samples;  ///< Across the aperture: two to each of the finest cells.
  /// The PSF is found at an odd number of points across a pixel, and these weights, which reach a
  /// point into each neighbour, gather them.
  int points_per_pixel;
  std::vector<double> pixel_weights;
  /// The PSF's core, which varies, reaches this many pixels. Its wings are the same everywhere.
  int core_radius;

  /// The tilt and the blur act on linear light, in this form.
  static constexpr PixelFormat format_of_light(const PixelFormat& picture) {
    return {.model = picture.model == ColourModel::kGrey ? ColourModel::kGrey : ColourModel::kRgb,
            .depth = kFloatDepth,
            .alpha = picture.alpha,
            .premultiplied = picture.alpha};
  }

  /// The amplitude of light at a sample of the pupil, which is soft at the rim.
  double pupil_amplitude(int column, int row) const;
  /// How much of the PSF is the core, and not the wings, at an offset in pixels.
  double core_share(int dx, int dy) const;
  /// The wings are Gaussians an octave apart. This is the energy of one, by its sigma in pixels.
  double wing_energy(double sigma) const;
  /// What multiplies the wings where this multiplies the phase.
  double wing_gain(double phase_gain) const;

 private:
  double d_over_r0_;
  double diffracted_;  ///< These two are the light that is sent past the core.
  double scattered_;
};

/// Differs from frame to frame, and repeats with a loop. It keys the sensor's noise.
std::uint32_t exposure_number(const Moment& moment);

}  // namespace hazegen
