// What the parameters of `--haze atmosphere` come to. docs/physics.md has the formulas.
#pragma once

#include "hazegen/error.h"
#include "hazegen/params.h"

namespace hazegen {

/// Of the whole path, for a spherical wave. Still air has an infinite r0 and isoplanatic angle.
struct HAZEGEN_API Seeing {
  explicit Seeing(const AtmosphereParams& atmosphere);

  double r0;  ///< The Fried parameter, in metres.
  double d_over_r0;
  double isoplanatic_angle;  ///< In radians.
  double nyquist_pitch;      ///< The pixel pitch that just samples the lens, in metres.
  double footprint;          ///< A pixel's width on the subject, in metres.
};

/// Throws UsageError for a camera and a path outside the range in which the simulation is valid.
HAZEGEN_API void validate(const AtmosphereParams& atmosphere);

}  // namespace hazegen
