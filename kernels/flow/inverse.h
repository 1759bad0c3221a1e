// The flow run backwards: which pixel of the hazed frame shows a point of the clean one. Between
// its pixels a flow is bilinear, and outside it is that of the nearest edge.
#pragma once

#include <span>

#include "hazegen/engine.h"
#include "kernels/simd/target.h"
#include "picture/picture.h"

namespace hazegen {

/// A picture in kVectorFloat with a spare row above and below, so that whole vectors can be read
/// around any pixel. Every flow that is passed below is one of these.
Picture acquire_flow(const PicturePool& pool, Size size);

/// Fills `inverse`, so that clean(p) = tilt(p + inverse(p)). `valid` may be null. It becomes 1
/// where the warp neither folds nor tears, and stays inside the picture, in both directions.
void invert_flow(Target target, const Threads& threads, const Picture& flow, const Picture& inverse,
                 const Picture* valid);

/// Fills `motion`, so that tilt(p) = next tilt(p + motion(p)).
void find_motion(Target target, const Threads& threads, const Picture& flow, const Picture& next,
                 const Picture& motion);

/// As Engine::carry_points, for finite points that a float can tell from the next pixel.
void move_points(Target target, const Picture& flow, std::span<Keypoint> points);

}  // namespace hazegen
