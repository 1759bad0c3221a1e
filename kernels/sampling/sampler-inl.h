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

#include <hwy/cache_control.h>

#include <bit>

#include "kernels/sampling/edge-inl.h"
#include "kernels/sampling/filter-inl.h"
#include "kernels/sampling/sampler.h"
#include "kernels/sampling/window-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Horizontal positions: a column, and each lane's distance from it, in kWeightOne to the texel.
struct FixedX {
  int column;
  Float steps;

  HWY_INLINE Float texels() const {
    return fma(steps, 1.0f / kWeightOne, static_cast<float>(column));
  }
};

/// The first and last rows that a vector's positions fall in.
struct RowSpan {
  int top;
  int bottom;
};

/// No blur: the filter alone.
struct Sharp {};

/// Linear taps to the left and right, mixed in by an amount. They share the centre's rows and its
/// window, so each costs a third of a sample.
struct Blurred {
  const HorizontalBlur& kernel;
  Float amount;
};

template <class Texel, int kTaps>
class Sampler {
 public:
  explicit Sampler(const Texture& texture)
      : origin_(texture.plane.row<Texel>(0)),
        stride_(static_cast<int>(texture.plane.stride / sizeof(Texel))),
        size_(texture.plane.size),
        edge_(texture.edge),
        gain_(kIsFloat ? texture.gain : texture.gain / kWeightOne),
        bias_(texture.bias) {}

  /// On row `y`, which must be inside the texture.
  template <class Blur = Sharp, class Widening = NoSpread>
  HWY_INLINE Float on_row(FixedX x, int y, const Blur& blur = {},
                          const Widening& spread = {}) const {
    const RowFilter across(x, spread);
    if (HWY_UNLIKELY(!reaches(across, blur)))
      return gather(x.texels(), static_cast<float>(y), blur, spread) * gain_ + bias_;
    const Texel* const row = origin_ + y * stride_;
    Float result = across.filter(row, blur);
    if constexpr (std::is_same_v<Widening, Spread>) {
      const Float around = across.filter(row - stride_, blur) + across.filter(row + stride_, blur);
      result = mix(result, around * 0.5f, spread.variance);
    }
    return result * gain_ + bias_;
  }

  template <class Blur = Sharp, class Widening = NoSpread>
  HWY_INLINE Float at(FixedX x, Float y, RowSpan span, const Blur& blur = {},
                      const Widening& spread = {}) const {
    const RowFilter across(x, spread);
    const Float whole_y = floor(y);
    const auto [top, bottom] = span;
    if (HWY_UNLIKELY(!reaches(across, blur) || !reaches_rows(top, bottom))) {
      return gather(x.texels(), y, blur, spread) * gain_ + bias_;
    }

    // A large texture is not in the cache, and the next row of pixels will want this.
    hwy::Prefetch(origin_ + (bottom + kTaps) * stride_ + x.column);

    // Slides the filter down the rows that the lanes span. Each lane keeps its own row's result.
    const Weights<kTaps> weights(y - whole_y, spread);
    const Texel* texels = origin_ + (top - kBefore) * stride_;
    Float lines[kTaps];
    for (int i = 0; i < kTaps; ++i, texels += stride_) lines[i] = across.filter(texels, blur);
    Float result = weights.weigh(lines);
    Float row_y = static_cast<float>(top);
    for (int row = top + 1; row <= bottom; ++row, texels += stride_) {
      row_y += 1.0f;
      for (int i = 1; i < kTaps; ++i) lines[i - 1] = lines[i];
      lines[kTaps - 1] = across.filter(texels, blur);
      const Bool mine = equal(whole_y, row_y);
      result = select(mine, weights.weigh(lines), result);
    }
    return result * gain_ + bias_;
  }

 private:
  static constexpr bool kIsFloat = std::is_same_v<Texel, float>;
  static constexpr int kBefore = kTaps / 2 - 1;
  static constexpr int kWindowTexels = kIsFloat ? 3 * kMaxLanes : 4 * kMaxLanes / sizeof(Texel);
  /// Fixed point holds 256 texels either way, less a window.
  static constexpr int kFurthest = 190;
  /// Beyond this many rows, gathers are quicker.
  static constexpr int kWidestSpan = 12;

  /// The horizontal half of the filter, which is the same for every row.
  struct RowFilter {
    template <class Widening>
    HWY_INLINE RowFilter(FixedX x, const Widening& spread)
        : RowFilter(x.column, hn::BitCast(IntTag{}, (x.steps + kRounder).lanes), spread) {}
    template <class Widening>
    HWY_INLINE RowFilter(int column, Int fixed, const Widening& spread)
        : ahead((hn::GetLane(fixed) >> kWeightBits) -
                (std::bit_cast<int>(kRounder) >> kWeightBits)),
          first(column + ahead),
          window(less_first(hn::ShiftRight<kWeightBits>(fixed))),
          part(fixed & ints(kWeightOne - 1)),
          weights(part, spread) {}

    HWY_INLINE static Int less_first(Int x) { return x - ints(hn::GetLane(x)); }

    HWY_INLINE Float filter(const Texel* row, Sharp /*blur*/) const {
      return weights.weigh([&](int offset) HWY_ATTR { return window.pairs(row + first + offset); });
    }

    HWY_INLINE Float filter(const Texel* row, const Blurred& blur) const {
      const Float centre = filter(row, Sharp{});
      Float change = centre * -blur.kernel.total_weight;
      for (const HorizontalBlur::Tap& tap : blur.kernel.taps) {
        const Int moved = part + ints(tap.part);
        const auto texels = [&](int /*offset*/) HWY_ATTR {
          return window.pairs(row + first + tap.whole, hn::ShiftRight<kWeightBits>(moved));
        };
        change += WeightsFor<Texel, 2>(moved & ints(kWeightOne - 1)).weigh(texels) * tap.weight;
      }
      return centre + change * blur.amount;
    }

    int ahead;  ///< How far the first lane looks.
    int first;
    Window<Texel> window;
    Int part;
    WeightsFor<Texel, kTaps> weights;
  };

  HWY_INLINE bool reaches(const RowFilter& across, int margin) const {
    const int first = across.first;
    return std::abs(across.ahead) < kFurthest &&
           first - margin >= kBefore + Window<Texel>::kSlack - Texture::kLeft &&
           first + margin < size_.width + Texture::kRight - kWindowTexels;
  }
  HWY_INLINE bool reaches(const RowFilter& across, Sharp /*blur*/) const {
    return reaches(across, 0) && across.window.fits(0);
  }
  HWY_INLINE bool reaches(const RowFilter& across, const Blurred& blur) const {
    return reaches(across, blur.kernel.reach) && across.window.fits(1);
  }

  bool reaches_rows(int top, int bottom) const {
    return top >= kBefore - Texture::kAbove && bottom < size_.height + Texture::kBelow - kTaps &&
           bottom - top <= kWidestSpan;
  }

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

  /// For lanes that are far apart, or far outside.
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
  float gain_;
  float bias_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
