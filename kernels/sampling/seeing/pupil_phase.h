// The phase that the screens add up to across the aperture.
#pragma once

#include <vector>

#include "kernels/noise/phase_screen.h"

namespace hazegen {

/// The screens, as far as a rectangle of nodes sees them.
struct PupilScreens {
  /// The plan's points are the nodes.
  PupilScreens(const FramePlan& plan, const LightPath& path, Band rows);

  /// One for each screen, and for each copy of it that a loop needs.
  struct Lattice {
    float gain;
    /// Where the pupil's first sample is, by node, in steps of the lattice. The pupil's samples are
    /// one step apart, so they all share one set of spline weights.
    Axis x;
    Axis y;
    ControlPoints points;
  };

  int samples;  ///< Across the pupil.
  std::vector<Lattice> lattices;
  Row lines;  ///< Scratch.
};

/// Writes the phase in radians at `count` nodes of a row, at most kMaxLanes: a square of samples
/// for one node after another.
extern const Kernel<void(const PupilScreens& screens, int row, int first, int count, float* phases)>
    sum_pupil_phases;

}  // namespace hazegen
