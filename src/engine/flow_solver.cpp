#include "engine/flow_solver.h"

#include <vector>

#include "engine/planes.h"
#include "hazegen/limits.h"
#include "kernels/flow/inverse.h"
#include "kernels/simd/each_row.h"
#include "reference/inverse.h"

namespace hazegen {

reference::ForEachRow rows_on(const Threads& threads) {
  return [&threads](int rows, const auto& work) { for_each_row(threads, rows, work); };
}

void FlowSolver::copy(const ConstImageView& from, const ImageView& to) const {
  if (!to.empty()) copy_in_bands(target.value_or(supported_targets().front()), threads, from, to);
}

Picture FlowSolver::padded(const ConstImageView& flow) const {
  Picture picture = acquire_flow(pool, flow.size);
  copy(flow, view_of(picture));
  return picture;
}

void FlowSolver::invert(const Picture& flow, const FrameOutputs& outputs) const {
  const Picture inverse = acquire_flow(pool, flow.size);
  const Picture valid = outputs.valid.empty() ? Picture{} : pool.acquire(flow.size, kGreyFloat);
  if (target) {
    invert_flow(*target, threads, flow, inverse, unless_empty(valid));
  } else {
    reference::invert_flow(rows_on(threads), flow, inverse, unless_empty(valid));
  }
  copy(view_of(flow), outputs.flow);
  copy(view_of(inverse), outputs.inverse_flow);
  copy(view_of(valid), outputs.valid);
}

void FlowSolver::motion(const ConstImageView& flow, const ConstImageView& next,
                        const ImageView& out) const {
  const Picture motion = acquire_flow(pool, flow.size);
  if (target) {
    find_motion(*target, threads, padded(flow), padded(next), motion);
  } else {
    reference::find_motion(rows_on(threads), padded(flow), padded(next), motion);
  }
  copy(view_of(motion), out);
}

void FlowSolver::carry(const ConstImageView& flow, std::span<Keypoint> points) const {
  // A point that is far outside moves as one that is less far does. NaN is taken as far outside.
  const auto near = [](double x) { return std::fmin(std::fmax(x, -2 * kMaxSide), 3 * kMaxSide); };
  std::vector<Keypoint> moved;
  moved.reserve(points.size());
  for (const auto& [x, y, visible] : points) moved.push_back({near(x), near(y), visible});
  if (target) {
    move_points(*target, padded(flow), moved);
  } else {
    reference::move_points(padded(flow), moved);
  }
  for (size_t i = 0; i < points.size(); ++i) {
    const auto [x, y, visible] = points[i];
    points[i] = {x - near(x) + moved[i].x, y - near(y) + moved[i].y, moved[i].visible};
  }
}

}  // namespace hazegen
