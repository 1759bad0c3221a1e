// A picture made ready for warping.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "kernels/sampling/clean_plate.h"
#include "kernels/sampling/pyramid.h"

namespace hazegen {

/// All that a Source takes from the parameters, and so what one that is kept must be keyed on.
struct SourceOptions {
  Edge edge = Edge::kClamp;
  bool has_coarse_luma = false;
  bool is_soft = false;
  std::optional<Transfer> to_light;  ///< For the atmosphere.

  static SourceOptions of(const FramePlan& plan);
  bool operator==(const SourceOptions&) const = default;
};

struct Source {
  /// `holdout` may be null.
  Source(const FramePlan& plan, const SourceOptions& options, Picture from, const Picture* holdout);

  Picture picture;
  /// With a holdout, it is this that is warped.
  std::optional<CleanPlate> plate;
  /// The planes. With alpha the colours are premultiplied, so that none leaks out of the clear
  /// parts.
  std::vector<Pyramid> planes;
  /// Luma on the grid of subsampled chroma, if dispersion needs it.
  std::optional<Pyramid> coarse_luma;
  /// For the atmosphere: the picture in linear light. The holdout and the blurs are then its.
  std::unique_ptr<const Source> light;

  const Picture& background() const { return plate ? plate->background : picture; }
};

/// Some rows of a scene, which the mirage reflects in place of the picture's own.
struct Backdrop {
  std::shared_ptr<const Source> source;  ///< Null for none.
  int top = 0;                           ///< The frame's row at which it starts, which is even.
};

}  // namespace hazegen
