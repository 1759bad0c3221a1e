// Where things stand in the desert. The coordinates are those of kernels/desert/stage.h.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/maths.h"

namespace hazegen::reference::desert_art {

/// What stands on the ground stands in rows, which are painted from the farthest, 0, forwards.
inline constexpr int kDesertRows = 64;
double dip_of_row(int row);

/// In stage units, but for its arms.
struct Saguaro {
  struct Arm {
    double reach;  ///< To the right of the trunk. These three are in heights of the plant.
    double joint;
    double top;
  };

  int row;
  double dip;
  double x;
  double height;
  double lean;
  std::vector<Arm> arms;
};

struct Stage {
  explicit Stage(const Frame& frame);

  /// Unrelated bits for each number, and for each seed.
  std::uint32_t salt(std::uint32_t number) const {
    std::uint32_t bits = params.world.seed * 0x9e3779b1U + number * 0x85ebca77U;
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
  }

  const Params& params;
  double breadth;  ///< 1 for a frame of 16:9 or wider, and down to ½ for a narrow one.
  double unit;     ///< In heights of the frame.
  double pixel;
  double half_width;
  double sun_x;

  double sun_side;  ///< -1 for light from the left, and 1 from the right.
  double dusk;      ///< From 0 under a high sun to 1 when it is on the horizon.
  double dust;      ///< Multiplies every depth of air.
  /// The dip of the shore of a dry lake bed, which lies where the mirage does. Nothing grows
  /// beyond it, for the mirage would smear it along the edges of its pools.
  double playa;
  std::vector<Saguaro> saguaros;
};

}  // namespace hazegen::reference::desert_art
