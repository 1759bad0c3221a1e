// The flow run backwards. Each function is the specification of its namesake in
// kernels/flow/inverse.h.
#pragma once

#include <span>

#include "hazegen/engine.h"
#include "reference/maths.h"

namespace hazegen::reference {

void invert_flow(const ForEachRow& for_each_row, const Picture& flow, const Picture& inverse,
                 const Picture* valid);

void find_motion(const ForEachRow& for_each_row, const Picture& flow, const Picture& next,
                 const Picture& motion);

void move_points(const Picture& flow, std::span<Keypoint> points);

}  // namespace hazegen::reference
