// Value noise on an undisplaced grid. It is separable: with the lattice rows above and below kept
// interpolated across the frame, an octave costs about one multiply-add a pixel.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/noise/lattice.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

struct NoiseLayer {
  Axis x;  ///< In lattice cells, by column. It must rise.
  Axis y;  ///< By row.
  double amplitude = 1;
  std::uint32_t seed = 0;
  LatticePeriod period;

  /// Octave `index` of the fbm whose first octave has these coordinates.
  NoiseLayer octave(int index) const;
};

inline constexpr int kFbmOctaves = 4;
inline constexpr double kFbmLacunarity = 2.1;
/// What NoiseRows leaves out of an fbm by centring each octave.
inline constexpr float kFbmMean = 0.46875f;

/// The sum of amplitude·(noise - ½) over some layers. Quickest when rows are asked for in order.
class NoiseRows {
 public:
  NoiseRows(Target target, const std::vector<NoiseLayer>& layers, int width);

  /// The result lasts until the next call.
  const float* row(int y);

  /// Rows that lie in the same cells are summed together, from one reading of the lines.
  static constexpr int kLongestRun = 4;

  /// A layer's two lattice rows, interpolated to every column, and its weights.
  struct Term {
    const float* lower;
    const float* upper;
    std::array<float, kLongestRun> rises;  ///< The upper's share, in each row.
  };

 private:
  struct Layer {
    NoiseLayer shape;
    std::int64_t first_cell;
    Axis x;  ///< From the first cell.
    int cells;
    /// Even lattice rows go in the first and odd ones in the second.
    std::array<Row, 2> lines;
    std::array<std::optional<std::int64_t>, 2> held;
  };

  void hash_row(const Layer& layer, std::int64_t lattice_row);
  const float* line(Layer& layer, std::int64_t lattice_row);
  void sum_run(int first_row);

  Target target_;
  int width_;
  std::vector<Layer> layers_;
  std::vector<Term> terms_;
  Row hashes_;
  Row sums_;
  int first_row_ = 0;
  int run_ = 0;
};

}  // namespace hazegen
