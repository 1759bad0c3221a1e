// How `tile` fits a pattern to the frame: each count of cells or waves across it becomes a whole
// number. The kernels and the reference must round alike, so both take the counts from here.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "hazegen/params.h"

namespace hazegen {

/// How a lattice repeats: after `columns` to the right, and after `rows` up and `skew` to the
/// right. The default does not repeat.
struct LatticePeriod {
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::int64_t skew = 0;

  bool repeats() const { return columns > 0; }
  /// The same on a lattice that is so many times as fine.
  LatticePeriod operator*(std::int64_t factor) const {
    return {columns * factor, rows * factor, skew * factor};
  }
};

/// Rounds halves up, also one that falls just short in floating point, as 15 × 2.1 may.
inline double nearest_whole(double count) { return std::floor(count + 0.5 + 1e-9); }

inline std::int64_t whole_cells(double cells) {
  return static_cast<std::int64_t>(std::max(1.0, nearest_whole(cells)));
}

/// A lattice with so many cells in a width and in a height, fitted to the frame.
struct TiledLattice {
  TiledLattice(const Params& params, double across, double up)
      : period{whole_cells(across / params.anchor.scale), whole_cells(up / params.anchor.scale)},
        per_u(static_cast<double>(period.columns) * params.anchor.scale),
        per_v(static_cast<double>(period.rows) * params.anchor.scale) {}

  LatticePeriod period;
  /// The cells in a width and in a height, once fitted.
  double per_u;
  double per_v;
};

/// The turns that a plane wave makes in a width and in a height.
struct WaveTurns {
  double per_u;
  double per_v;

  /// A wave that is longer than the frame makes one turn in it, and does not become flat.
  WaveTurns tiled(const Params& params) const {
    const double zoom = params.anchor.scale;
    const WaveTurns whole{nearest_whole(per_u / zoom) * zoom, nearest_whole(per_v / zoom) * zoom};
    if (whole.per_u != 0 || whole.per_v != 0 || std::hypot(per_u, per_v) == 0) return whole;
    if (std::abs(per_u) > std::abs(per_v) * (1 + 1e-9)) return {std::copysign(zoom, per_u), 0};
    return {0, std::copysign(zoom, per_v)};
  }
};

}  // namespace hazegen
