// What stands on the ground, from a pebble to a mountain. Each is a billboard: it is drawn on an
// upright plane that faces the camera and passes through its foot.
#pragma once

#include <optional>
#include <vector>

#include "art/desert/layout.h"

namespace hazegen {

enum class Kind { kMountain, kMesa, kDune, kSaguaro, kJoshuaTree, kBush, kGrass, kStone, kPost };

/// A thing in the world.
struct Specimen {
  Kind kind;
  Place place;
  double size;         ///< In metres: the unit of its shader's y, which is about its height.
  double stretch = 1;  ///< The unit of x, over that.
  std::uint32_t salt;  ///< Picks its shape.
  /// Of the air before a landform of the skyline, which keeps its distance. 0 for the rest.
  double optical_depth = 0;
};

/// Columns and rows, each from the first up to the last.
struct Box {
  int left = 0;
  int right = 0;
  int top = 0;
  int bottom = 0;

  bool empty() const { return left >= right || top >= bottom; }
};

/// A thing as one frame sees it. Its shader's coordinates start at its foot, with y up.
struct Thing {
  /// A saguaro's.
  struct Arm {
    float reach;  ///< From the trunk to the upright part; negative is to the left.
    float joint;  ///< The height at which it leaves the trunk.
    float top;
  };

  /// A Joshua tree's.
  struct Branch {
    float x;  ///< These two are where it starts.
    float y;
    float run;  ///< These two lead from there to its end.
    float rise;
    float radius;
    bool has_leaves;
  };

  Kind kind;
  std::uint32_t salt;
  float variant;  ///< Random, from 0 to 1.
  float x;        ///< These four are in metres: to the right, ahead, and the shader's units.
  float distance;
  float width;
  float height;
  float stretch;  ///< Its own width over its height, which for a landform the view may change.
  /// How far the camera moves while the shutter is open, which is sampled at so many instants.
  float sweep_x;
  float sweep_z;
  int instants;
  float softness;  ///< In metres: a pixel, and the blur between two instants.
  float opacity;   ///< It fades out as it shrinks to a pixel.
  float optical_depth;
  float sun_side;   ///< From -1 for light from the left to 1 from the right.
  float backlight;  ///< From 1 against a low sun to -1 with that behind the camera.
  float haze;       ///< Its value in the distance matte.
  float halo;       ///< How far that value reaches past its outline, in metres.
  Box box;
  Box shadow;
  Box reflection;  ///< In the mirage's backdrop. Scrub is too low to have one.
  float lift;      ///< The slope by which the backdrop lifts it.
  std::vector<Arm> arms;
  std::vector<Branch> branches;
};

/// All that the frame shows, nearest first.
std::vector<Thing> things_in_view(const DesertLayout& layout);

}  // namespace hazegen
