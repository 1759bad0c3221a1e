// Where things stand in the desert, and how it is lit. Lengths are in one of three units:
//
//   Frame heights  The sky's unit.
//   Scene units    The land's unit: the height of a 16:9 frame at zoom 1. The origin is the road's
//                  vanishing point, with x right and y up.
//   Eye heights    The unit of things on the ground. A point's `dip` is how far below the horizon
//                  it is, in scene units. It is then 1 / dip away, and one eye height there spans
//                  `dip` scene units.
#pragma once

#include <cstdint>
#include <vector>

#include "hazegen/params.h"
#include "picture/frame.h"

namespace hazegen {

/// Things stand on the ground in slices of depth, which are painted from the farthest, 0, forwards.
inline constexpr int kDepthSlices = 64;
double dip_of_slice(int index);
/// The nearest slice that is at this dip or beyond it.
int slice_at_dip(double dip);

/// `Real` is float for the kernels and double for the reference.
template <class Real>
struct DesertLayout {
  /// In heights of its cactus.
  struct Arm {
    Real reach;  ///< From the trunk to the upright part; negative is to the left.
    Real joint;  ///< The height at which it leaves the trunk.
    Real top;
  };

  /// In scene units.
  struct Cactus {
    int slice;
    Real dip;
    Real x;
    Real height;
    Real lean;  ///< The trunk's slope to the left.
    std::vector<Arm> arms;
  };

  /// Reads only the parameters that a scene's bake is keyed on.
  DesertLayout(const Params& params, const Canvas& canvas);

  /// Unrelated bits for each number and each seed, to give every noise a pattern of its own.
  std::uint32_t salt(std::uint32_t number) const {
    std::uint32_t bits = world.seed * 0x9e3779b1U + number * 0x85ebca77U;
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
  }

  WorldParams world;
  SkyParams sky;
  LandParams land;

  double aspect_scale;  ///< Shrinks the land to fit: 1 from 16:9 up, down to ½ for a narrow frame.
  double scale;         ///< Frame heights per scene unit.
  Real pixel;           ///< A pixel's height, in scene units.
  Real half_width;      ///< Half of the frame's width, in scene units.
  Real sun_x;           ///< In scene units.
  Real sun_side;        ///< -1 for light from the left, and 1 from the right.
  Real dusk;            ///< From 0 under a high sun to 1 when it is on the horizon.
  Real dust;            ///< Multiplies every optical depth.
  /// The dip of the near shore of a dry lake bed, which lies where the mirage does. Nothing grows
  /// beyond it, because the mirage would smear it along the edges of its pools.
  Real shore_dip;
  std::vector<Cactus> cacti;
};

extern template struct DesertLayout<float>;
extern template struct DesertLayout<double>;

}  // namespace hazegen
