// A picture made ready for warping.
#pragma once

#include <optional>
#include <vector>

#include "kernels/sampling/texture.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// All that a Source takes from the parameters, and so what one that is kept must be keyed on.
struct SourceOptions {
  explicit SourceOptions(const FramePlan& plan);

  Edge edge;
  bool has_coarse_luma;

  bool operator==(const SourceOptions&) const = default;
};

struct Source {
  Source(const FramePlan& plan, const SourceOptions& options, Picture from);

  Picture picture;
  /// Its planes. With alpha the colours are premultiplied, so that none leaks out of the clear
  /// parts.
  std::vector<Texture> planes;
  /// Luma on the grid of subsampled chroma, if dispersion needs it.
  std::optional<Texture> coarse_luma;
};

}  // namespace hazegen
