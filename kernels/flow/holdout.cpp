#include "kernels/flow/holdout.h"

#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/flow/holdout.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void hold_out(const FramePlan& plan, const float* distances, HeldRow row) {
  // The widest filter, on subsampled chroma, reaches this far past its position.
  constexpr float kMargin = 5;
  const auto spread = static_cast<float>(1 + plan.params().optics.dispersion);
  const auto blur_radius = static_cast<float>(plan.params().optics.blur * plan.width() *
                                              std::max(1.0, plan.canvas.pixel_aspect));
  for (int x = 0, width = plan.width(); x < width; x += kLanes) {
    // Half of the room is for the displacement, and half for the blur.
    const Float room = max(load(distances + x) - kMargin, 0.0f) * 0.5f;
    const Float dx = load(row.dx + x);
    const Float dy = row.dy ? load(row.dy + x) : 0.0f;
    const Float scale = min(room / (max(abs(dx), abs(dy)) * spread + 1e-6f), 1.0f);
    store(dx * scale, row.dx + x);
    if (row.dy) store(dy * scale, row.dy + x);
    store(load(row.mask + x) * saturate(room), row.mask + x);
    if (row.blur) {
      store(load(row.blur + x) * saturate((room - blur_radius) / (blur_radius + 1)), row.blur + x);
    }
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {
namespace {

using Distance = std::int16_t;
constexpr Distance kFar = 32000;
/// Soft edges hold some of the foreground's colour, so they count; compression noise does not.
constexpr float kForeground = 0.125f;

void relax(Distance& distance, Distance neighbour) {
  distance = std::min(distance, static_cast<Distance>(neighbour + 1));
}

/// Carries distances from the row before into this one, and then along it.
template <int kStep>
void sweep_row(const Distance* before, Distance* row, int width) {
  for (int x = 0; x < width; ++x) relax(row[x], before[x]);
  for (int x = 1; x < width; ++x) relax(row[x], before[x - 1]);
  for (int x = 1; x < width; ++x) relax(row[x - 1], before[x]);
  Distance carried = kFar;
  for (int i = 0, x = kStep > 0 ? 0 : width - 1; i < width; ++i, x += kStep) {
    relax(row[x], carried);
    carried = row[x];
  }
}

void sweep_down_and_up(const Plane& plane) {
  const auto [width, height] = plane.size;
  const std::vector<Distance> outside(width, kFar);
  for (int y = 0; y < height; ++y) {
    sweep_row<1>(y > 0 ? plane.row<Distance>(y - 1) : outside.data(), plane.row<Distance>(y),
                 width);
  }
  for (int y = height - 1; y >= 0; --y) {
    sweep_row<-1>(y + 1 < height ? plane.row<Distance>(y + 1) : outside.data(),
                  plane.row<Distance>(y), width);
  }
}

/// Gives each pixel on an edge what its three neighbours across that edge know.
void join_edges(const Plane& plane) {
  const auto [width, height] = plane.size;
  const auto join = [&, w = width, h = height](int x, int y, int other_x, int other_y) {
    Distance& here = plane.row<Distance>(y)[x];
    Distance& there = plane.row<Distance>((other_y + h) % h)[(other_x + w) % w];
    relax(here, there);
    relax(there, here);
  };
  for (int slant = -1; slant <= 1; ++slant) {
    for (int x = 0; x < width; ++x) join(x, 0, x + slant, -1);
    for (int y = 0; y < height; ++y) join(0, y, -1, y + slant);
  }
}

}  // namespace

Picture distance_to_holdout(Target target, const Picture& matte, bool wrap) {
  Picture distances = Picture::allocate(matte.size, kMatteFormat);
  const Plane& plane = distances.planes[0];
  const Row row(plane.size.width);
  const float* const levels = row;
  for (int y = 0; y < plane.size.height; ++y) {
    load_matte_row(target, matte, y, row);
    std::transform(levels, levels + plane.size.width, plane.row<Distance>(y),
                   [](float level) { return level >= kForeground ? Distance{0} : kFar; });
  }
  sweep_down_and_up(plane);
  // A shortest way round crosses each pair of edges at most once.
  for (int crossing = 0; wrap && crossing < 2; ++crossing) {
    join_edges(plane);
    sweep_down_and_up(plane);
  }
  return distances;
}

}  // namespace hazegen

HAZEGEN_EXPORT(hold_out)
#endif
