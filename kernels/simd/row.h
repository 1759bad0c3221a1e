// What passes from one stage to the next: rows of floats, padded so that kernels need no remainder
// loop.
#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <new>

#include "picture/picture.h"

namespace hazegen {

/// Floats in the widest vector. A kernel works on its row up to the next multiple of its own.
inline constexpr int kMaxLanes = 16;

/// Aligned floats, zero at first, with room for whole vectors before the start and past the end.
class Row {
 public:
  explicit Row(int width) {
    const int count = kMargin + round_up(width, kRowAlignment) + 2 * kMargin;
    floats_ = hwy::AllocateAligned<float>(count);
    if (!floats_) throw std::bad_alloc();
    std::fill_n(floats_.get(), count, 0.0f);
  }

  // NOLINTNEXTLINE(google-explicit-constructor): a row is used as its samples.
  operator float*() const { return floats_.get() + kMargin; }

 private:
  static constexpr int kMargin = kMaxLanes;

  hwy::AlignedFreeUniquePtr<float[]> floats_;
};

/// Red, green and blue as display values, not yet clamped.
struct RgbRow {
  explicit RgbRow(int width) : channels{Row(width), Row(width), Row(width)} {}

  std::array<Row, 3> channels;
};

/// A factor for each pixel of a row. Most are the same all along it, and need no memory.
struct Gain {
  float uniform = 1;
  const float* varying = nullptr;  ///< If there is one, it multiplies `uniform`.

  /// A row of values, or 0 for null.
  static Gain of(const float* values) { return {values ? 1.0f : 0.0f, values}; }
  Gain from(int column) const { return {uniform, varying ? varying + column : nullptr}; }
  Gain operator*(double factor) const { return {static_cast<float>(uniform * factor), varying}; }
};

}  // namespace hazegen
