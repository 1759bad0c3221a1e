// Where things stand in the desert, and how it is lit.
//
// Stage coordinates have their origin at the road's vanishing point, with x right and y up. A unit
// is the height of a 16:9 frame at zoom 1. Ground that is `dip` below the horizon is 1 / dip away,
// so there the height of the eye, in which things are measured, spans `dip` units.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// What stands on the ground stands in rows, which are painted from the farthest, 0, forwards.
inline constexpr int kDesertRows = 64;
double dip_of_row(int row);

/// In stage units, but for its arms.
struct Saguaro {
  struct Arm {
    float reach;  ///< To the right of the trunk. These three are in heights of the plant.
    float joint;
    float top;
  };

  int row;
  float dip;
  float x;
  float height;
  float lean;
  std::vector<Arm> arms;
};

struct Stage {
  explicit Stage(const FramePlan& plan);

  /// Unrelated bits for each number, and for each seed.
  std::uint32_t salt(std::uint32_t number) const {
    std::uint32_t bits = params.world.seed * 0x9e3779b1U + number * 0x85ebca77U;
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
  }

  Params params;
  double breadth;  ///< 1 for a frame of 16:9 or wider, and down to ½ for a narrow one.
  double unit;     ///< In heights of the frame.
  Axis x;          ///< By column.
  Axis y;          ///< By row.
  float pixel;
  float half_width;
  float sun_x;

  float sun_side;  ///< -1 for light from the left, and 1 from the right.
  float dusk;      ///< From 0 under a high sun to 1 when it is on the horizon.
  float dust;      ///< Multiplies every depth of air.
  /// The dip of the shore of a dry lake bed, which lies where the mirage does. Nothing grows
  /// beyond it, for the mirage would smear it along the edges of its pools.
  float playa;
  std::vector<Saguaro> saguaros;
};

}  // namespace hazegen
