// Each scene's colour at a point, as display values that are not yet clamped.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

struct SceneSpec {
  Rgb (*colour)(const Frame& frame, Vec2 uv);
  /// From 0 for near to 1 for far; null for a flat scene.
  double (*depth)(const Frame& frame, Vec2 uv) = nullptr;
  /// Whether one ray evaluates it where the pixel looks. Otherwise it is drawn at the centres of
  /// the pixels, and then warped as a picture.
  bool is_continuous = false;
};

#define HAZEGEN_SCENE(enumerator, name, kernel, reference) SceneSpec reference();
#include "hazegen/registry.inc"

inline SceneSpec scene_of(const Params& params) {
  constexpr std::array kScenes{
#define HAZEGEN_SCENE(enumerator, name, kernel, reference) reference,
#include "hazegen/registry.inc"
  };
  return kScenes[static_cast<size_t>(params.source.scene)]();
}

}  // namespace hazegen::reference
