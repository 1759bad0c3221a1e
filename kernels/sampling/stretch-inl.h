// A row is sampled a stretch at a time. What steers the sampler is found beforehand for a whole
// stretch, with one lane for each of its vectors.
#if defined(HAZEGEN_KERNELS_STRETCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_STRETCH_INL_H
#undef HAZEGEN_KERNELS_STRETCH_INL_H
#else
#define HAZEGEN_KERNELS_STRETCH_INL_H
#endif

#include "kernels/sampling/sampler.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// So few that what is known of them stays on the stack, and in the nearest cache.
inline constexpr int kStretchVectors = 256;

/// A number for each vector of a stretch.
template <class Number>
using PerVector = std::array<Number, kStretchVectors>;

/// Reduces each of kVectors vectors, `step` columns apart; kLanes of them give one result a lane.
/// Two reductions run at once, in x and y, and `merge` gets the two operands of each. `vector_at`
/// takes a column.
template <int kVectors, class VectorAt, class Merge>
HWY_INLINE Vec2 reduce_runs(const VectorAt& vector_at, int x, int step, const Merge& merge) {
  if constexpr (kVectors == 1) {
    return {vector_at(x), vector_at(x)};
  } else {
    // AVX2 is slow to move lanes between a vector's halves, so there only the last step does.
    constexpr bool kInterleaves = kLanes == 8 && kVectors < kLanes;
    const int half_step = kInterleaves ? 2 * step : step;
    const Vec2 left = reduce_runs<kVectors / 2>(vector_at, x, half_step, merge);
    const Vec2 right = reduce_runs<kVectors / 2>(
        vector_at, x + (kInterleaves ? 1 : kVectors / 2) * step, half_step, merge);
    const auto pair_up = [](Float a, Float b) HWY_ATTR -> Vec2 {
#if HWY_TARGET == HWY_AVX2
      const FloatTag tag;
      if (kInterleaves)
        return {hn::InterleaveLower(tag, a.lanes, b.lanes),
                hn::InterleaveUpper(tag, a.lanes, b.lanes)};
      return {hn::ConcatLowerLower(tag, b.lanes, a.lanes),
              hn::ConcatUpperUpper(tag, b.lanes, a.lanes)};
#else
      return even_and_odd(a, b);
#endif
    };
    return merge(pair_up(left.x, right.x), pair_up(left.y, right.y));
  }
}

/// The same for each vector of a Row. Null is zeros. `write` takes kLanes vectors' results.
template <class Merge, class Write>
HWY_INLINE void reduce_vectors(const float* values, int width, const Merge& merge,
                               const Write& write) {
  const int last = round_up(width, kLanes) - kLanes;
  for (int x = 0; x < width; x += kLanes * kLanes) {
    const float* const block = values ? values + x : nullptr;
    const auto inside = [=](int at) HWY_ATTR { return load(block + at); };
    const auto clamped = [=](int at) HWY_ATTR { return load(block + std::min(at, last - x)); };
    const bool is_whole = x + kLanes * kLanes <= width;
    write(x / kLanes, !values    ? Vec2{0.0f, 0.0f}
                      : is_whole ? reduce_runs<kLanes>(inside, 0, kLanes, merge)
                                 : reduce_runs<kLanes>(clamped, 0, kLanes, merge));
  }
}

/// The least and the most of each vector of a Row, which may take in the padding.
struct VectorBounds {
  HWY_NOINLINE VectorBounds(const float* values, int width) {
    const auto merge = [](Vec2 lows, Vec2 highs) HWY_ATTR {
      return Vec2{min(lows.x, lows.y), max(highs.x, highs.y)};
    };
    Vec2 all{HUGE_VALF, -HUGE_VALF};
    reduce_vectors(values, width, merge, [&](int vector, Vec2 bounds) HWY_ATTR {
      all = {min(all.x, bounds.x), max(all.y, bounds.y)};
      store(bounds.x, &least[vector]);
      store(bounds.y, &most[vector]);
    });
    whole = {hn::GetLane(hn::MinOfLanes(FloatTag{}, all.x.lanes)),
             hn::GetLane(hn::MaxOfLanes(FloatTag{}, all.y.lanes))};
  }

  PerVector<float> least;
  PerVector<float> most;
  std::pair<float, float> whole;  ///< The least and the most of all.
};

/// Up to kStretchVectors vectors of a row, and what their flow is like.
struct Stretch {
  /// The part of `row` from its column `offset` on.
  HWY_NOINLINE Stretch(const RowPositions& row, int offset)
      : from(offset),
        width(std::min(row.columns.count - offset, kStretchVectors * kLanes)),
        vectors((width + kLanes - 1) / kLanes),
        positions{row.y,
                  {row.columns.first + offset, width},
                  row.dx + offset,
                  row.dy ? row.dy + offset : nullptr,
                  row.scale},
        dy(positions.dy, width) {
    reduce_vectors(
        positions.dx, width,
        [](Vec2 pair, Vec2 /*same*/) HWY_ATTR {
          return Vec2{pair.x, pair.x};
        },
        [&](int vector, Vec2 firsts) HWY_ATTR { store(firsts.x, &first_dx[vector]); });
  }

  int from;
  int width;
  int vectors;
  RowPositions positions;
  VectorBounds dy;
  PerVector<float> first_dx;  ///< The first lane's.
};

template <class Work>
HWY_INLINE void for_each_stretch(const RowPositions& row, const Work& work) {
  for (int x = 0; x < row.columns.count; x += kStretchVectors * kLanes) work(Stretch(row, x));
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
