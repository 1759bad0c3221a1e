// Interpolates in lookup tables.
#if defined(HAZEGEN_KERNELS_LOOKUP_TABLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_LOOKUP_TABLE_INL_H
#undef HAZEGEN_KERNELS_LOOKUP_TABLE_INL_H
#else
#define HAZEGEN_KERNELS_LOOKUP_TABLE_INL_H
#endif

#include "kernels/scenes/classic/lookup_table.h"
#include "kernels/scenes/classic/span-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Reads a function of u alone.
struct LinearReader {
  const float* values;
  float last_column;

  HWY_INLINE Float operator()(Vec2 uv) const {
    const Float x = uv.x * last_column;
    return Lookup(to_int(floor(x)), 1).between(values, fract(x));
  }

  /// Bounds on its values over an interval of u. They may be loose.
  HWY_INLINE Interval over(Interval u) const {
    const int first = static_cast<int>(u.low * last_column);
    return bounds_of(static_cast<int>(u.high * last_column) + 2 - first,
                     [&](int i) HWY_ATTR { return load(values + first + i); });
  }
};

class BilinearReader {
 public:
  explicit BilinearReader(const LookupTable& table)
      : values_(table.row(0)),
        stride_(table.stride()),
        last_column_(static_cast<float>(table.size().width - 1)),
        last_row_(static_cast<float>(table.size().height - 1)) {}

  /// If it can, every lane uses the two rows of the middle lane, at the price of a little
  /// extrapolation. Four permutes then fetch the corners, in place of four gathers.
  HWY_INLINE Float operator()(Vec2 uv) const {
    constexpr float kMaxRowsFromMiddle = 0.9f;
    const Float x = uv.x * last_column_;
    const Float y = uv.y * last_row_;
    Float row =
        floor(hn::TableLookupLanes(y.lanes, hn::IndicesFromVec(FloatTag{}, ints(kLanes / 2))));
    if (HWY_UNLIKELY(any(abs(y - row - 0.5f) > kMaxRowsFromMiddle))) row = floor(y);
    const Lookup corner(to_int(row * static_cast<float>(stride_) + floor(x)), 1);
    return mix(corner.between(values_, fract(x)), corner.between(values_ + stride_, fract(x)),
               y - row);
  }

  /// Interpolates the table at one v into `line`, and returns a reader of that.
  HWY_INLINE LinearReader slice(float v, float* line) const {
    const float row = std::floor(v * last_row_);
    const float* const below = values_ + static_cast<int>(row) * stride_;
    for (int x = 0; x < stride_; x += kLanes) {
      store(mix(load(below + x), load(below + stride_ + x), v * last_row_ - row), line + x);
    }
    return {line, last_column_};
  }

 private:
  const float* values_;
  int stride_;
  float last_column_;
  float last_row_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
