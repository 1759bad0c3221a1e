// Each haze field at a point.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

struct FieldValue {
  Vec2 offset;  ///< In widths, with y up, at strength 1. Plumes and the atmosphere have their own.
  double softness = 1;  ///< How much of the blur acts here.
  double crest = 0;     ///< How much `classic` brightens here.
  double tint = 0;
};

#define HAZEGEN_FIELD(enumerator, name, kernel, reference, detail) \
  FieldValue reference(const Frame& frame, Vec2 uv);
#include "hazegen/registry.inc"

/// Turns a vector as `direction` turns "up".
inline Vec2 turned(const Params& params, Vec2 upright) {
  const double angle = (params.haze.direction - 90) * kPi / 180;
  return {upright.x * std::cos(angle) - upright.y * std::sin(angle),
          upright.x * std::sin(angle) + upright.y * std::cos(angle)};
}

/// The point that turning the frame about its centre brings to `uv`.
inline Vec2 unturned(const Frame& frame, Vec2 uv) {
  const double aspect = frame.canvas.aspect();
  const Vec2 mirrored = turned(frame.params, {(uv.x - 0.5) * aspect, 0.5 - uv.y});
  return {mirrored.x / aspect + 0.5, 0.5 - mirrored.y};
}

}  // namespace hazegen::reference
