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

#include <bit>

#include "kernels/sampler.h"
#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Brings a position into the range from 0 to `extent`.
HWY_INLINE Float fold(Float position, float extent, Edge edge) {
  if (edge != Edge::kClamp) {
    const float period = edge == Edge::kMirror ? 2 * extent : extent;
    position = position - floor(position * (1 / period)) * period;
    if (edge == Edge::kMirror) position = min(position, period - position);
  }
  return clamp(position, 0.0f, extent);
}

/// Two signed 16-bit numbers in each lane.
HWY_INLINE Int pair(Int first, Int second) {
  return hn::OrAnd(hn::ShiftLeft<16>(second), first, ints(0xffff));
}

/// The pair of weights, one less `part` and `part`, of a linear filter.
HWY_INLINE Int linear_pair(Int part) { return hn::ShiftLeft<16>(part) + (ints(kWeightOne) - part); }

HWY_INLINE Int dot_pairs(Int a, Int b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::ShiftRight<16>(hn::ShiftLeft<16>(a)) * hn::ShiftRight<16>(hn::ShiftLeft<16>(b)) +
         hn::ShiftRight<16>(a) * hn::ShiftRight<16>(b);
#else
  const hn::Repartition<std::int16_t, IntTag> halves;
  Int rest = ints(0);
  const Int most = hn::ReorderWidenMulAccumulate(IntTag{}, hn::BitCast(halves, a),
                                                 hn::BitCast(halves, b), ints(0), rest);
  return hn::RearrangeToOddPlusEven(most, rest);
#endif
}

HWY_INLINE Int to_weight(Float x) { return to_int(x * static_cast<float>(kWeightOne)); }

/// The weights of 2 taps (linear) or 4 (Catmull-Rom), a fraction `t` past the first or second.
template <int kTaps>
struct Weights {
  HWY_INLINE explicit Weights(Float t) {
    if constexpr (kTaps == 2) {
      of[0] = 1.0f - t;
      of[1] = t;
    } else {
      const Float s = 1.0f - t;
      const Float lobe = -0.5f * s * t;
      of[0] = lobe * s;
      of[3] = lobe * t;
      of[1] = s - 2.0f * of[0] + of[3];
      of[2] = t - 2.0f * of[3] + of[0];
    }
  }

  HWY_INLINE Float weigh(const Float (&values)[kTaps]) const {
    if constexpr (kTaps == 2) return mix(values[0], values[1], of[1]);
    Float sum = values[0] * of[0];
    for (int i = 1; i < kTaps; ++i) sum += values[i] * of[i];
    return sum;
  }

  Float of[kTaps];
};

/// The same in fixed point, adding up to exactly one.
template <int kTaps>
struct PairedWeights {
  /// `part` is the fraction, in kWeightOne.
  HWY_INLINE explicit PairedWeights(Int part) {
    if constexpr (kTaps == 2) {
      of[0] = linear_pair(part);
    } else {
      const Weights<kTaps> weights(to_float(part) * (1.0f / kWeightOne));
      const Int second = to_weight(weights.of[1]);
      const Int third = to_weight(weights.of[2]);
      const Int fourth = to_weight(weights.of[3]);
      of[0] = pair(ints(kWeightOne) - second - third - fourth, second);
      of[1] = pair(third, fourth);
    }
  }

  /// `pairs_at(offset)` fetches the texels at that offset from each lane's own, and the next.
  template <class Fetch>
  HWY_INLINE Float weigh(const Fetch& pairs_at) const {
    if constexpr (kTaps == 2) return to_float(dot_pairs(pairs_at(0), of[0]));
    return to_float(dot_pairs(pairs_at(-1), of[0]) + dot_pairs(pairs_at(1), of[kTaps / 2 - 1]));
  }

  Int of[kTaps / 2];
};

/// Fetches pairs of texels from one load. Each 128-bit block of lanes first takes the 16 bytes
/// around its own first texel, and then each lane takes its two from those.
template <class Texel>
class Window {
 public:
  static constexpr int kBytes = sizeof(Texel);
  /// Bytes leave room for a flow that runs backwards a little.
  static constexpr int kSlack = kBytes == 1 ? 3 : 0;

#if HWY_TARGET == HWY_SCALAR
  explicit Window(Int /*offsets*/) {}
  static bool fits(int /*spare*/) { return false; }
  static Int pairs(const Texel* /*texels*/, Int further = ints(0)) { return further; }
#else
  /// `offsets` are each lane's texel less the first lane's.
  HWY_INLINE explicit Window(Int offsets) {
    const Int bytes = hn::ShiftLeft<kBytes - 1>(offsets);
    block_ = hn::Broadcast<0>(bytes) & ints(~3);
    byte_ = bytes - block_ + ints(kSlack);
  }

  /// With room for each lane to look `spare` texels further.
  HWY_INLINE bool fits(int spare) const {
    const auto at_most = [](Int x, int last)
                             HWY_ATTR { return hn::Lt(hn::BitCast(BitsTag{}, x), bits(last + 1)); };
    return hn::AllTrue(BitsTag{}, hn::And(at_most(block_, 4 * kLanes - 16),
                                          at_most(byte_, 16 - (2 + spare) * kBytes)));
  }

  /// `texels` points at the first lane's.
  HWY_INLINE Int pairs(const Texel* texels) const { return fetch(texels, byte_); }
  HWY_INLINE Int pairs(const Texel* texels, Int further) const {
    return fetch(texels, byte_ + hn::ShiftLeft<kBytes - 1>(further));
  }

 private:
  HWY_INLINE Int fetch(const Texel* texels, Int byte) const {
    const hn::Repartition<Texel, IntTag> tag;
    const Int words = hn::ShiftRight<2>(block_) + (hn::Iota(IntTag{}, 0) & ints(3));
    const Int blocks = hn::TableLookupLanes(hn::BitCast(IntTag{}, hn::LoadU(tag, texels - kSlack)),
                                            hn::IndicesFromVec(IntTag{}, words));
    // An index with its top bit set fetches zero, which widens a byte.
    const Int repeated =
        hn::TableLookupBytes(byte, (hn::Iota(IntTag{}, 0) & ints(3)) * ints(0x04040404));
    const auto steps = static_cast<std::int32_t>(kBytes == 1 ? 0x80018000U : 0x03020100U);
    return hn::TableLookupBytesOr0(blocks, repeated + ints(steps));
  }

  Int block_;
  Int byte_;
#endif
};

/// Horizontal positions: a column, and each lane's distance from it, in kWeightOne to the texel.
struct Across {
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
struct Smear {
  const Comb& comb;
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
        gain_(texture.gain / kWeightOne),
        bias_(texture.bias) {}

  /// On row `y`, which must be inside the texture.
  template <class Softness = Sharp>
  HWY_INLINE Float on_row(Across x, int y, const Softness& softness = {}) const {
    const Columns lanes(x);
    if (HWY_UNLIKELY(!reaches(lanes, softness)))
      return gather(x.texels(), static_cast<float>(y), softness) * gain_ + bias_;
    return lanes.filter(origin_ + y * stride_, softness) * gain_ + bias_;
  }

  template <class Softness = Sharp>
  HWY_INLINE Float at(Across x, Float y, RowSpan span, const Softness& softness = {}) const {
    const Columns lanes(x);
    const Float whole_y = floor(y);
    const auto [top, bottom] = span;
    if (HWY_UNLIKELY(!reaches(lanes, softness) || !reaches_rows(top, bottom))) {
      return gather(x.texels(), y, softness) * gain_ + bias_;
    }

    // Slides the filter down the rows that the lanes span. Each lane keeps its own row's result.
    const Weights<kTaps> weights(y - whole_y);
    const Texel* texels = origin_ + (top - kBefore) * stride_;
    Float lines[kTaps];
    for (int i = 0; i < kTaps; ++i, texels += stride_) lines[i] = lanes.filter(texels, softness);
    Float result = weights.weigh(lines);
    Float row_y = static_cast<float>(top);
    for (int row = top + 1; row <= bottom; ++row, texels += stride_) {
      row_y += 1.0f;
      for (int i = 1; i < kTaps; ++i) lines[i - 1] = lines[i];
      lines[kTaps - 1] = lanes.filter(texels, softness);
      const Bool mine = equal(whole_y, row_y);
      result = select(mine, weights.weigh(lines), result);
    }
    return result * gain_ + bias_;
  }

 private:
  static constexpr int kBefore = kTaps / 2 - 1;
  static constexpr int kWindowTexels = 4 * kMaxLanes / sizeof(Texel);
  /// Fixed point holds 256 texels either way, less a window.
  static constexpr int kFurthest = 190;
  /// Beyond this many rows, gathers are quicker.
  static constexpr int kWidestSpan = 12;

  /// The horizontal half of the filter, which is the same for every row.
  struct Columns {
    HWY_INLINE explicit Columns(Across x)
        : Columns(x.column, hn::BitCast(IntTag{}, (x.steps + kRounder).lanes)) {}
    HWY_INLINE Columns(int column, Int fixed)
        : ahead((hn::GetLane(fixed) >> kWeightBits) -
                (std::bit_cast<int>(kRounder) >> kWeightBits)),
          first(column + ahead),
          window(less_first(hn::ShiftRight<kWeightBits>(fixed))),
          part(fixed & ints(kWeightOne - 1)),
          weights(part) {}

    HWY_INLINE static Int less_first(Int x) { return x - ints(hn::GetLane(x)); }

    HWY_INLINE Float filter(const Texel* row, Sharp /*softness*/) const {
      return weights.weigh([&](int offset) HWY_ATTR { return window.pairs(row + first + offset); });
    }

    HWY_INLINE Float filter(const Texel* row, const Smear& smear) const {
      const Float centre = filter(row, Sharp{});
      Float change = centre * -smear.comb.total_weight;
      for (const Comb::Tooth& tooth : smear.comb.teeth) {
        const Int moved = part + ints(tooth.part);
        const Int texels =
            window.pairs(row + first + tooth.whole, hn::ShiftRight<kWeightBits>(moved));
        change +=
            to_float(dot_pairs(texels, linear_pair(moved & ints(kWeightOne - 1)))) * tooth.weight;
      }
      return centre + change * smear.amount;
    }

    int ahead;  ///< How far the first lane looks.
    int first;
    Window<Texel> window;
    Int part;
    PairedWeights<kTaps> weights;
  };

  HWY_INLINE bool reaches(const Columns& lanes, int margin) const {
    const int first = lanes.first;
    return std::abs(lanes.ahead) < kFurthest &&
           first - margin >= kBefore + Window<Texel>::kSlack - Texture::kLeft &&
           first + margin < size_.width + Texture::kRight - kWindowTexels;
  }
  HWY_INLINE bool reaches(const Columns& lanes, Sharp /*softness*/) const {
    return reaches(lanes, 0) && lanes.window.fits(0);
  }
  HWY_INLINE bool reaches(const Columns& lanes, const Smear& smear) const {
    return reaches(lanes, smear.comb.reach) && lanes.window.fits(1);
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

  /// For lanes that are far apart, or far outside.
  template <int kAcross = kTaps>
  HWY_INLINE Float gather(Float x, Float y, Sharp /*softness*/) const {
    x = folded(x, size_.width);
    y = folded(y, size_.height);
    const Int offsets = to_int(floor(y)) * ints(stride_) + to_int(floor(x));
    const PairedWeights<kAcross> across(to_weight(fract(x)));
    Float lines[kTaps];
    for (int i = 0; i < kTaps; ++i) {
      lines[i] = gather_line(origin_ + (i - kBefore) * stride_, offsets, across);
    }
    return Weights<kTaps>(fract(y)).weigh(lines);
  }

  HWY_INLINE Float gather(Float x, Float y, const Smear& smear) const {
    const Float centre = gather(x, y, Sharp{});
    Float change = centre * -smear.comb.total_weight;
    for (const Comb::Tooth& tooth : smear.comb.teeth) {
      change += gather<2>(x + tooth.shift, y, Sharp{}) * tooth.weight;
    }
    return centre + change * smear.amount;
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
