// Each scene's colour at a point, as display values that are not yet clamped.
#pragma once

#include <optional>

#include "reference/maths.h"

namespace hazegen::reference {

/// One frame of a scene.
struct SceneSpec {
  std::function<Rgb(const Frame& frame, Vec2 uv)> colour;
  /// Whether one ray evaluates it where the pixel looks. Otherwise it is drawn at the centres of
  /// the pixels, and then warped as a picture.
  bool is_continuous = false;
  /// These are empty for a flat scene: a matte that is white for far, and floats in metres.
  Picture haze;
  Picture depth;
  std::optional<MirageScene> mirage;
};

#define HAZEGEN_SCENE(enumerator, name, kernel, reference) \
  SceneSpec reference(const Frame& frame, const ForEachRow& for_each_row);
#include "hazegen/registry.inc"

/// The frame's scene, with its overlay.
SceneSpec scene_of(const Frame& frame, const ForEachRow& for_each_row);

/// The column and the row whose centre is at `uv`.
std::pair<int, int> pixel_at(const Frame& frame, Vec2 uv);

}  // namespace hazegen::reference
