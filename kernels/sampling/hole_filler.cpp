// Each level sums 2x2 values of the last by their weights, and its own weights stop at 1. Then,
// from the coarsest back, each level makes up what it lacks from the next, doubled in size.
#include "kernels/sampling/hole_filler.h"

#include <vector>

#include "kernels/simd/row.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/hole_filler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Writes a row of a level from two of the last. `from` has the values and weights of each.
void pull_row(const std::array<Row, 4>& from, int width, float* values, float* weights) {
  for (int x = 0; x < width; x += 2 * kLanes) {
    Float sums[2];
    Float totals[2];
    for (int i = 0; i < 2; ++i) {
      const int at = x + i * kLanes;
      const Bool inside = columns(at) < static_cast<float>(width);
      const Float upper = load(from[1] + at);
      const Float lower = load(from[3] + at);
      sums[i] = select(inside, load(from[0] + at) * upper + load(from[2] + at) * lower, 0.0f);
      totals[i] = select(inside, upper + lower, 0.0f);
    }
    const Vec2 sum = even_and_odd(sums[0], sums[1]);
    const Vec2 total = even_and_odd(totals[0], totals[1]);
    store((sum.x + sum.y) / max(total.x + total.y, 1e-30f), values + x / 2);
    store(min(total.x + total.y, 1.0f), weights + x / 2);
  }
}

/// Row `y` of a level's values at twice the size, by a linear filter.
void double_row(const Plane& coarse, int y, float* values) {
  const int width = coarse.size.width;
  const float* const nearer = coarse.row<float>(y / 2);
  const float* const further =
      coarse.row<float>(std::clamp(y / 2 + (y % 2 == 0 ? -1 : 1), 0, coarse.size.height - 1));
  const auto tall = [=](int x) { return 0.75f * nearer[x] + 0.25f * further[x]; };
  for (int x = 0; x + 1 < width; x += kLanes) {
    const Float left = mix(load(nearer + x), load(further + x), 0.25f);
    const Float right = mix(load(nearer + x + 1), load(further + x + 1), 0.25f);
    hn::StoreInterleaved2(mix(left, right, 0.25f).lanes, mix(left, right, 0.75f).lanes, FloatTag{},
                          values + 2 * x + 1);
  }
  values[0] = tall(0);
  std::fill_n(values + 2 * width - 1, kLanes + 1, tall(width - 1));
}

void push_row(const float* coarse, const float* weights, int width, float* values) {
  for (int x = 0; x < width; x += kLanes) {
    store(mix(load(coarse + x), load(values + x), load(weights + x)), values + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const std::array<Row, 4>&, int, float*, float*)> pull_row;
extern const Kernel<void(const Plane&, int, float*)> double_row;
extern const Kernel<void(const float*, const float*, int, float*)> push_row;

namespace {

/// Its planes are values and weights.
Picture pull(const FramePlan& plan, Size size, const HoleFiller::ReadRow& read_row) {
  Picture half = plan.pool.acquire({(size.width + 1) / 2, (size.height + 1) / 2}, kVectorFloat);
  for_each_band(plan.threads, half.size.height, [&](Band band) {
    const std::array rows{Row(size.width), Row(size.width), Row(size.width), Row(size.width)};
    for (int y = band.first; y < band.last; ++y) {
      read_row(2 * y, rows[0], rows[1]);
      if (2 * y + 1 < size.height) {
        read_row(2 * y + 1, rows[2], rows[3]);
      } else {
        std::fill_n(static_cast<float*>(rows[3]), size.width, 0.0f);
      }
      pull_row(plan.target, rows, size.width, half.planes[0].row<float>(y),
               half.planes[1].row<float>(y));
    }
  });
  return half;
}

}  // namespace

HoleFiller::HoleFiller(const FramePlan& plan, Size size, const ReadRow& read_row)
    : target_(plan.target) {
  std::vector levels{pull(plan, size, read_row)};
  while (levels.back().size.area() > 1) {
    const Picture last = levels.back();
    levels.push_back(pull(plan, last.size, [&](int y, float* values, float* weights) {
      std::copy_n(last.planes[0].row<float>(y), last.size.width, values);
      std::copy_n(last.planes[1].row<float>(y), last.size.width, weights);
    }));
  }
  const Row doubled(levels[0].size.width + 1);
  for (size_t i = levels.size() - 1; i-- > 0;) {
    const Picture& level = levels[i];
    for (int y = 0; y < level.size.height; ++y) {
      double_row(target_, levels[i + 1].planes[0], y, doubled);
      push_row(target_, doubled, level.planes[1].row<float>(y), level.size.width,
               level.planes[0].row<float>(y));
    }
  }
  half_ = levels[0];
}

void HoleFiller::row(int y, float* values) const {
  double_row(target_, half_.planes[0], y, values);
}

}  // namespace hazegen

HAZEGEN_EXPORT(pull_row)
HAZEGEN_EXPORT(double_row)
HAZEGEN_EXPORT(push_row)
#endif
