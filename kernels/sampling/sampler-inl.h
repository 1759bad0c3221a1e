// Samples a texture between its texels. Gathers are slow, but neighbouring pixels look at
// neighbouring texels, so one load and two permutes usually fetch a pair of texels for every lane,
// and one 16-bit multiply-add filters them. Positions are in texels, with 0 at the first one's
// centre. Weights have 14 bits, and a whole position gives its texel exactly.
#if defined(HAZEGEN_KERNELS_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SAMPLER_INL_H
#undef HAZEGEN_KERNELS_SAMPLER_INL_H
#else
#define HAZEGEN_KERNELS_SAMPLER_INL_H
#endif

#include "kernels/sampling/edge-inl.h"
#include "kernels/sampling/filter-inl.h"
#include "kernels/sampling/sampler.h"
#include "kernels/sampling/window-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// No blur: the filter alone.
struct Sharp {};

/// Linear taps to the left and right, mixed in by an amount. They share the centre's rows and its
/// window, so each costs a third of a sample.
struct Blurred {
  const HorizontalBlur& kernel;
  Float amount;
};

/// The horizontal half of a filter, for lanes that look near each other. It serves any row.
template <class Texel, int kTaps>
class RowFilter {
 public:
  using Texels = Window<Texel, kTaps>;

  /// `position` is each lane's from one column, in kWeightOne to the texel.
  template <class Widening>
  HWY_INLINE RowFilter(Int position, const Widening& spread)
      : window_(hn::ShiftRight<kWeightBits>(position)),
        part_(position & ints(kWeightOne - 1)),
        weights_(part_, spread) {}

  HWY_INLINE bool fits(Sharp /*blur*/) const { return window_.fits(0); }
  HWY_INLINE bool fits(const Blurred& /*blur*/) const { return window_.fits(1); }

  /// `texels` points at that column.
  HWY_INLINE Float operator()(const Texel* texels, Sharp /*blur*/) const {
    return weights_.weigh([&](int offset) HWY_ATTR { return window_.pairs(texels, offset); });
  }

  HWY_INLINE Float operator()(const Texel* texels, const Blurred& blur) const {
    const Float centre = (*this)(texels, Sharp{});
    Float change = centre * -blur.kernel.total_weight;
    for (const HorizontalBlur::Tap& tap : blur.kernel.taps) {
      const Int moved = part_ + ints(tap.part);
      const auto pairs = [&](int /*offset*/) HWY_ATTR {
        return window_.pairs(texels + tap.whole, hn::ShiftRight<kWeightBits>(moved));
      };
      change += WeightsFor<Texel, 2>(moved & ints(kWeightOne - 1)).weigh(pairs) * tap.weight;
    }
    return centre + change * blur.amount;
  }

 private:
  Texels window_;
  Int part_;
  WeightsFor<Texel, kTaps> weights_;
};

/// The vertical half of a filter, for lanes whose rows are at most `span` below the highest.
template <int kTaps>
class ColumnFilter {
 public:
  /// `y` is each lane's position below that row.
  template <class Widening>
  HWY_INLINE ColumnFilter(Float y, int span, const Widening& spread)
      : rows_down_(floor(y)), span_(span), weights_(y - rows_down_, spread) {}

  /// Each call of `next_line` filters one more row, from the highest lane's first tap down.
  template <class NextLine>
  HWY_INLINE Float operator()(const NextLine& next_line) const {
    Float lines[kTaps];
    for (Float& line : lines) line = next_line();
    // The taps slide down a row at a time, until each lane has come to its own.
    Float row = 0.0f;
    for (int slid = 0; slid < span_; ++slid, row += 1.0f) {
      const Bool slides = rows_down_ > row;
      for (int i = 1; i < kTaps; ++i) lines[i - 1] = select(slides, lines[i], lines[i - 1]);
      lines[kTaps - 1] = select(slides, next_line(), lines[kTaps - 1]);
    }
    return weights_.weigh(lines);
  }

 private:
  Float rows_down_;
  int span_;
  Weights<kTaps> weights_;
};

/// Samples for lanes that look far apart, or far outside.
template <class Texel, int kTaps>
class Gatherer {
 public:
  explicit Gatherer(const Texture& texture)
      : origin_(texture.plane.row<Texel>(0)),
        stride_(static_cast<int>(texture.plane.stride / sizeof(Texel))),
        size_(texture.plane.size),
        edge_(texture.edge) {}

  template <class Blur, class Widening>
  HWY_INLINE Float operator()(Vec2 position, const Blur& blur, const Widening& spread) const {
    return gather(position.x, position.y, blur, spread);
  }

 private:
  static constexpr int kBefore = kTaps / 2 - 1;

  /// An equivalent position that is at most two texels outside.
  HWY_INLINE Float folded(Float position, int count) const {
    const auto extent = static_cast<float>(count);
    if (edge_ == Edge::kClamp) return clamp(position, -2.0f, extent + 1);
    return fold(position + 0.5f, extent, edge_) - 0.5f;
  }

  template <int kAcross>
  HWY_INLINE static Float gather_line(const Texel* row, Int offsets,
                                      const PairedWeights<kAcross>& weights) {
    const auto four_bytes = [&](int offset) HWY_ATTR {
      return hn::GatherOffset(IntTag{}, reinterpret_cast<const std::int32_t*>(row + offset),
                              hn::ShiftLeft<sizeof(Texel) - 1>(offsets));
    };
    if constexpr (sizeof(Texel) == 2) return weights.weigh(four_bytes);
    // One gather holds all four taps.
    const Int taps = four_bytes(-1);
    return weights.weigh([&](int offset) HWY_ATTR {
      const Int two = hn::ShiftRightSame(taps, 8 * (offset + 1));
      return hn::OrAnd(two & ints(0xff), hn::ShiftLeft<8>(two), ints(0xff0000));
    });
  }

  template <int kAcross>
  HWY_INLINE static Float gather_line(const float* row, Int offsets,
                                      const FloatWeights<kAcross>& weights) {
    return weights.weigh([&](int offset) HWY_ATTR {
      return Vec2{hn::GatherIndex(FloatTag{}, row + offset, offsets),
                  hn::GatherIndex(FloatTag{}, row + offset + 1, offsets)};
    });
  }

  template <int kAcross = kTaps, class Widening>
  HWY_INLINE Float gather(Float x, Float y, Sharp /*blur*/, const Widening& spread) const {
    x = folded(x, size_.width);
    y = folded(y, size_.height);
    const Int offsets = to_int(floor(y)) * ints(stride_) + to_int(floor(x));
    const Int part = to_weight(fract(x));
    const auto across = [&]() HWY_ATTR {
      if constexpr (kAcross == kTaps) return WeightsFor<Texel, kAcross>(part, spread);
      return WeightsFor<Texel, kAcross>(part);
    }();
    Float lines[kTaps];
    for (int i = 0; i < kTaps; ++i) {
      lines[i] = gather_line(origin_ + (i - kBefore) * stride_, offsets, across);
    }
    return Weights<kTaps>(fract(y), spread).weigh(lines);
  }

  template <class Widening>
  HWY_INLINE Float gather(Float x, Float y, const Blurred& blur, const Widening& spread) const {
    const Float centre = gather(x, y, Sharp{}, spread);
    Float change = centre * -blur.kernel.total_weight;
    for (const HorizontalBlur::Tap& tap : blur.kernel.taps) {
      change += gather<2>(x + tap.shift, y, Sharp{}, spread) * tap.weight;
    }
    return centre + change * blur.amount;
  }

  const Texel* origin_;
  int stride_;
  Size size_;
  Edge edge_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
