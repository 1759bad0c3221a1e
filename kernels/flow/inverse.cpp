#include "kernels/flow/inverse.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/flow/inverse.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/each_row.h"
#include "kernels/simd/shader-inl.h"
#include "picture/round_trip.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

HWY_INLINE Vec2 choose(Bool condition, Vec2 yes, Vec2 no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}

/// The derivatives of where pixels look. The members are the flow's part, without the identity.
struct Jacobian {
  Vec2 across;
  Vec2 down;

  /// The clean area that a pixel shows, negative if it is mirrored.
  HWY_INLINE Float determinant() const {
    return (1.0f + across.x) * (1.0f + down.y) - across.y * down.x;
  }

  HWY_INLINE Bool is_intact() const {
    const Float steepest = max(max(abs(across.x), abs(across.y)), max(abs(down.x), abs(down.y)));
    return (determinant() > 0.0f) & (steepest <= kTear);
  }
};

/// Samples a flow. A position is a whole pixel and an offset, which keeps its precision far from
/// the origin.
class FlowSampler {
 public:
  struct Sample {
    Vec2 value;
    Jacobian slope;
    Bool is_inside;
  };

  explicit FlowSampler(const Picture& flow)
      : dx_(flow.planes[0].row<float>(0)),
        dy_(flow.planes[1].row<float>(0)),
        stride_(static_cast<int>(flow.planes[0].stride / sizeof(float))),
        size_(flow.size),
        right_(size_.width > 1 ? 1 : 0),
        below_(size_.height > 1 ? stride_ : 0) {}

  HWY_INLINE Sample at(Vec2 pixel, Vec2 offset) const {
    const Cell column = cell_of(pixel.x, offset.x, size_.width);
    const Cell row = cell_of(pixel.y, offset.y, size_.height);
    const auto [upper, lower] = fetch(column.index, row.index);
    const Vec2 top = upper.left + upper.across * column.part;
    const Vec2 down = lower.left + lower.across * column.part - top;
    const Vec2 flat{0.0f, 0.0f};
    return {top + down * row.part,
            {choose(column.is_inside, mix(upper.across, lower.across, row.part), flat),
             choose(row.is_inside, down, flat)},
            column.is_inside & row.is_inside};
  }

 private:
  struct Cell {
    Int index;
    Float part;
    Bool is_inside;
  };

  /// The top or the bottom of each lane's cell.
  struct Side {
    Vec2 left;
    Vec2 across;
  };

  /// A vector's cells mostly lie in a few rows, and picking from those is quicker than gathering.
  HWY_INLINE std::array<Side, 2> fetch(Int column, Int row) const {
    constexpr int kMostRows = kLanes / 2;
    const int left = hn::GetLane(hn::MinOfLanes(IntTag{}, column));
    const int top = hn::GetLane(hn::MinOfLanes(IntTag{}, row));
    const Int offsets = column - ints(left);
    if (!all_within(offsets, 2 * kLanes - 1) || !all_within(row - ints(top), kMostRows)) {
      const Int index = row * ints(stride_) + column;
      const auto gather = [&](const float* values)
                              HWY_ATTR { return hn::GatherIndex(FloatTag{}, values, index); };
      return {side(0, gather), side(below_, gather)};
    }
    const auto pick = [&](const float* values)
                          HWY_ATTR { return pick_from_two_vectors(values + left, offsets); };
    Side lower = side(top * stride_ + below_, pick);
    std::array sides{side(top * stride_, pick), lower};
    for (int y = top + 1;; ++y) {
      const Bool is_lower = hn::RebindMask(FloatTag{}, hn::Gt(row, ints(y - 1)));
      if (!any(is_lower)) return sides;
      const std::array here{lower, side(y * stride_ + below_, pick)};
      lower = here[1];
      for (int i = 0; i < 2; ++i) {
        sides[i] = {choose(is_lower, here[i].left, sides[i].left),
                    choose(is_lower, here[i].across, sides[i].across)};
      }
    }
  }

  template <class Read>
  HWY_INLINE Side side(int start, const Read& read) const {
    const Vec2 left{read(dx_ + start), read(dy_ + start)};
    return {left, Vec2{read(dx_ + start + right_), read(dy_ + start + right_)} - left};
  }

  static HWY_INLINE Cell cell_of(Float pixel, Float offset, int count) {
    const int last = std::max(count - 2, 0);
    const Float near = clamp(pixel + floor(offset), 0.0f, static_cast<float>(last));
    // Clamped again, since a caller's flow may hold NaN.
    const Int index = hn::Min(hn::Max(to_int(near), ints(0)), ints(last));
    const Float part = pixel - near + offset;
    const Float inside = clamp(part, 0.0f, count > 1 ? 1.0f : 0.0f);
    return {index, inside, equal(part, inside)};
  }

  const float* dx_;
  const float* dy_;
  int stride_;
  Size size_;
  int right_;  ///< From a sample to the next, which is itself if there is no other.
  int below_;
};

/// The place in the hazed frame that looks at a point, as an offset from a pixel.
struct Preimage {
  Vec2 offset;
  Bool is_seen;
};

/// Solves offset + flow(pixel + offset) = point by Newton's method, from a `guess`. A step that
/// does not get closer is halved. Each lane stops on its own, so none depends on its neighbours.
/// With `keeps_reflection`, a search that starts where the picture is mirrored stays there.
HWY_INLINE Preimage find_preimage(const FlowSampler& flow, Vec2 pixel, Vec2 point, Vec2 guess,
                                  bool keeps_reflection = false) {
  constexpr int kMostSteps = 16;
  constexpr float kFlattest = 0.05f;
  constexpr float kCloseEnough = kSearchTolerance * kSearchTolerance;
  Vec2 best = guess;
  Vec2 step{0.0f, 0.0f};
  Float to_beat = HUGE_VALF;
  Float is_seen = 0.0f;
  Float facing = 1.0f;
  for (int i = 0; i < kMostSteps; ++i) {
    const Vec2 offset = best + step;
    const auto [value, slope, is_inside] = flow.at(pixel, offset);
    const Vec2 miss = point - offset - value;
    const Float error = dot(miss, miss);
    const Bool is_better = error < to_beat;
    const Bool is_done = is_better & (error < kCloseEnough);
    best = choose(is_better, offset, best);
    is_seen = select(is_done & is_inside & slope.is_intact(), 1.0f, is_seen);

    // In a fold the slope points the wrong way. The miss itself leads out, so it is always taken.
    if (i == 0 && keeps_reflection) facing = select(slope.determinant() < 0.0f, -1.0f, 1.0f);
    const Float area = slope.determinant() * facing;
    const Bool is_folded = area < kFlattest;
    to_beat =
        select(is_done, 0.0f, select(is_better, select(is_folded, HUGE_VALF, error), to_beat));
    if (all(equal(to_beat, 0.0f))) break;
    const Vec2 newton = Vec2{miss.x * (1.0f + slope.down.y) - miss.y * slope.down.x,
                             miss.y * (1.0f + slope.across.x) - miss.x * slope.across.y} *
                        (facing / max(area, kFlattest));
    step = choose(is_better, choose(is_folded, miss, newton), step * 0.5f);
  }
  return {best, is_seen > 0.0f};
}

/// The flow of a vector of pixels. Lanes outside the picture hold 0.
HWY_INLINE Vec2 load_flow(const Picture& flow, int x, int y) {
  const Bool is_inside = (columns(x) >= 0.0f) & (columns(x) < static_cast<float>(flow.size.width));
  return choose(is_inside,
                {load(flow.planes[0].row<float>(y) + x), load(flow.planes[1].row<float>(y) + x)},
                {0.0f, 0.0f});
}

/// Finds where `flow` shows the points that row `y` of `from` looks at. With no `from`, those are
/// the pixels themselves. `seen` may be null.
void follow_row(const Picture* from, const Picture& flow, int y, const Picture& out, float* seen) {
  const FlowSampler sampler(flow);
  for (int x = 0; x < flow.size.width; x += kLanes) {
    const Vec2 point = from ? load_flow(*from, x, y) : Vec2{0.0f, 0.0f};
    const Preimage found = find_preimage(sampler, {columns(x), static_cast<float>(y)}, point,
                                         point - load_flow(flow, x, y), from != nullptr);
    store(found.offset.x, out.planes[0].row<float>(y) + x);
    store(found.offset.y, out.planes[1].row<float>(y) + x);
    if (seen) store(select(found.is_seen, 1.0f, 0.0f), seen + x);
  }
}

/// Clears `valid` where a hazed pixel touches a fold, or the inverse does not lead back to it.
void check_round_trips(const Picture& flow, const Picture& inverse, int y, float* valid) {
  const FlowSampler back(inverse);
  const auto [width, height] = flow.size;
  for (int x = 0; x < width; x += kLanes) {
    const Vec2 own = load_flow(flow, x, y);
    const auto trip = back.at({columns(x), static_cast<float>(y)}, own);
    const Vec2 miss = own + trip.value;
    Bool holds = trip.is_inside & (dot(miss, miss) < kRoundTripTolerance * kRoundTripTolerance);

    const Vec2 left = choose(columns(x) > 0.0f, load_flow(flow, x - 1, y), own);
    const Vec2 right =
        choose(columns(x + 1) < static_cast<float>(width), load_flow(flow, x + 1, y), own);
    const Vec2 from_above = own - load_flow(flow, x, std::max(y - 1, 0));
    const Vec2 to_below = load_flow(flow, x, std::min(y + 1, height - 1)) - own;
    holds = holds & Jacobian{own - left, from_above}.is_intact() &
            Jacobian{own - left, to_below}.is_intact() &
            Jacobian{right - own, from_above}.is_intact() &
            Jacobian{right - own, to_below}.is_intact();
    store(select(holds, load(valid + x), 0.0f), valid + x);
  }
}

/// Replaces the points in `x` and `y` with how far each moves.
void follow_points(const Picture& flow, int count, float* x, float* y, float* seen) {
  const FlowSampler sampler(flow);
  for (int i = 0; i < count; i += kLanes) {
    const Vec2 pixel{floor(load(x + i)), floor(load(y + i))};
    const Vec2 point = Vec2{load(x + i), load(y + i)} - pixel;
    const Preimage found =
        find_preimage(sampler, pixel, point, point - sampler.at(pixel, point).value);
    store(found.offset.x - point.x, x + i);
    store(found.offset.y - point.y, y + i);
    store(select(found.is_seen, 1.0f, 0.0f), seen + i);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const Picture*, const Picture&, int, const Picture&, float*)> follow_row;
extern const Kernel<void(const Picture&, const Picture&, int, float*)> check_round_trips;
extern const Kernel<void(const Picture&, int, float*, float*, float*)> follow_points;

Picture acquire_flow(const PicturePool& pool, Size size) {
  Picture flow = pool.acquire({size.width, size.height + 2}, kVectorFloat);
  flow.size = size;
  for (Plane& plane : std::span(flow.planes).first(2)) plane = {plane.row(1), plane.stride, size};
  return flow;
}

void invert_flow(Target target, const Threads& threads, const Picture& flow, const Picture& inverse,
                 const Picture* valid) {
  for_each_row(threads, flow.size.height, [&](int y) {
    follow_row(target, nullptr, flow, y, inverse, valid ? valid->planes[0].row<float>(y) : nullptr);
  });
  if (!valid) return;
  for_each_row(threads, flow.size.height, [&](int y) {
    check_round_trips(target, flow, inverse, y, valid->planes[0].row<float>(y));
  });
}

void find_motion(Target target, const Threads& threads, const Picture& flow, const Picture& next,
                 const Picture& motion) {
  for_each_row(threads, flow.size.height,
               [&](int y) { follow_row(target, &flow, next, y, motion, nullptr); });
}

void move_points(Target target, const Picture& flow, std::span<Keypoint> points) {
  constexpr size_t kBatch = 1024;
  const Row x(kBatch);
  const Row y(kBatch);
  const Row seen(kBatch);
  for (size_t first = 0; first < points.size(); first += kBatch) {
    const auto batch = points.subspan(first, std::min(kBatch, points.size() - first));
    for (size_t i = 0; i < batch.size(); ++i) {
      x[i] = static_cast<float>(batch[i].x);
      y[i] = static_cast<float>(batch[i].y);
    }
    follow_points(target, flow, static_cast<int>(batch.size()), x, y, seen);
    for (size_t i = 0; i < batch.size(); ++i) {
      batch[i] = {batch[i].x + x[i], batch[i].y + y[i], batch[i].visible && seen[i] > 0};
    }
  }
}

}  // namespace hazegen

HAZEGEN_EXPORT(follow_row)
HAZEGEN_EXPORT(check_round_trips)
HAZEGEN_EXPORT(follow_points)
#endif
