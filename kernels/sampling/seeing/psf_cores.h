// The core of the point-spread function (PSF) at each node: the pupil's Fourier transform.
#pragma once

#include <span>
#include <vector>

#include "kernels/sampling/seeing/strengths.h"
#include "kernels/sampling/seeing/wings.h"

namespace hazegen {

/// What is the same at every node. Taps come a column at a time, from the top left.
struct PsfLayout {
  PsfLayout(const LightPath& light_path, std::span<const WingGaussian> wing_gaussians);

  int side() const { return 2 * radius + 1; }
  int tap(int dx, int dy) const { return (dx + radius) * side() + dy + radius; }
  /// A node's values are its taps, and then the core's sigma.
  int sigma_index() const { return side() * side(); }

  const LightPath& path;
  int radius;
  std::vector<float> amplitudes;  ///< Of the pupil, a row at a time.
  /// The transform has this many points on each side of the centre. For each point from the centre
  /// on, `twiddles` has a cosine and a sine for each sample in the second half of the pupil.
  int points_aside;
  std::vector<float> twiddles;
  std::vector<float> pixel_weights;
  std::vector<float> shares;  ///< By tap: how much of the PSF is the core.
  /// By tap: the wings that the core replaces. They are added everywhere, so it takes them off.
  std::vector<float> covered_wings;
  float outer_energy = 0;  ///< Of the wings that are left.
};

/// Fills some rows of `cores`.
extern const Kernel<void(const FramePlan& plan, const PsfLayout& layout,
                         const NodeValues& strengths, Band rows, const NodeValues& cores)>
    find_psf_cores;

}  // namespace hazegen
