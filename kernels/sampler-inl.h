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

#include "kernels/shader-inl.h"
#include "kernels/texture.h"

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

inline constexpr int kWeightOne = 1 << 14;

/// Two signed 16-bit numbers in each lane.
HWY_INLINE Int pair(Int first, Int second) {
  return hn::OrAnd(hn::ShiftLeft<16>(second), first, ints(0xffff));
}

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

/// The weights of 2 taps (linear) or 4 (Catmull-Rom), a fraction `t` past the second or first.
template <int kTaps>
struct Weights {
  static constexpr int kBefore = kTaps / 2 - 1;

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

  Float of[kTaps];
};

/// The same in fixed point, in pairs, adding up to exactly one.
template <int kTaps>
struct PairedWeights {
  HWY_INLINE explicit PairedWeights(Float t) {
    const Weights<kTaps> weights(t);
    Int whole[kTaps];
    whole[0] = ints(kWeightOne);
    for (int i = 1; i < kTaps; ++i) {
      whole[i] = to_int(weights.of[i] * static_cast<float>(kWeightOne));
      whole[0] = whole[0] - whole[i];
    }
    for (int i = 0; i < kTaps; i += 2) of[i / 2] = pair(whole[i], whole[i + 1]);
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
  static bool fits() { return false; }
  static Int pairs(const Texel* /*texels*/) { return ints(0); }
#else
  /// `offsets` are each lane's texel less the first lane's.
  HWY_INLINE explicit Window(Int offsets) {
    const Int bytes = hn::ShiftLeft<kBytes - 1>(offsets);
    block_ = hn::Broadcast<0>(bytes) & ints(~3);
    byte_ = bytes - block_ + ints(kSlack);
  }

  HWY_INLINE bool fits() const {
    const auto unsigned_below = [](Int x, int end) HWY_ATTR {
      return hn::Lt(hn::BitCast(BitsTag{}, x), bits(end));
    };
    return hn::AllTrue(BitsTag{}, hn::And(unsigned_below(block_, 4 * kLanes - 15),
                                          unsigned_below(byte_, 17 - 2 * kBytes)));
  }

  /// `texels` points at the first lane's.
  HWY_INLINE Int pairs(const Texel* texels) const {
    const hn::Repartition<Texel, IntTag> tag;
    const Int words = hn::ShiftRight<2>(block_) + (hn::Iota(IntTag{}, 0) & ints(3));
    const Int blocks = hn::TableLookupLanes(hn::BitCast(IntTag{}, hn::LoadU(tag, texels - kSlack)),
                                            hn::IndicesFromVec(IntTag{}, words));
    // An index with its top bit set fetches zero, which widens a byte.
    const Int twice = hn::ShiftLeft<16>(byte_) | byte_;
    const Int indices = kBytes == 1 ? twice + ints(static_cast<std::int32_t>(0x80018000U))
                                    : (hn::ShiftLeft<8>(twice) | twice) + ints(0x03020100);
    return hn::TableLookupBytesOr0(blocks, indices);
  }

 private:
  Int block_;
  Int byte_;
#endif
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
  HWY_INLINE Float on_row(Float x, int y) const {
    const Columns lanes(x);
    if (HWY_UNLIKELY(!reaches(lanes))) return anywhere(x, static_cast<float>(y));
    return lanes.filter(origin_ + y * stride_) * gain_ + bias_;
  }

  HWY_INLINE Float at(Float x, Float y) const {
    const Columns lanes(x);
    const Float whole_y = floor(y);
    const Int rows = to_int(whole_y);
    int top = hn::GetLane(rows);
    int bottom = top;
    if (!hn::AllTrue(IntTag{}, hn::Eq(rows, ints(top)))) {
      top = hn::GetLane(hn::MinOfLanes(IntTag{}, rows));
      bottom = hn::GetLane(hn::MaxOfLanes(IntTag{}, rows));
    }
    if (HWY_UNLIKELY(!reaches(lanes) || !reaches_rows(top, bottom))) return anywhere(x, y);

    // Slides the filter down the rows that the lanes span. Each lane keeps its own row's result.
    const Weights<kTaps> weights(y - whole_y);
    const Texel* texels = origin_ + (top - kBefore) * stride_;
    Float lines[kTaps];
    for (int i = 1; i < kTaps; ++i, texels += stride_) lines[i] = lanes.filter(texels);
    Float result = 0.0f;
    for (int row = top; row <= bottom; ++row, texels += stride_) {
      for (int i = 1; i < kTaps; ++i) lines[i - 1] = lines[i];
      lines[kTaps - 1] = lanes.filter(texels);
      const Bool mine = hn::RebindMask(FloatTag{}, hn::Eq(rows, ints(row)));
      result = select(mine, weigh(lines, weights), result);
    }
    return result * gain_ + bias_;
  }

 private:
  static constexpr int kBefore = Weights<kTaps>::kBefore;
  static constexpr int kWindowTexels = 4 * kMaxLanes / sizeof(Texel);
  /// Beyond this many rows, gathers are quicker.
  static constexpr int kWidestSpan = 12;

  /// The horizontal half of the filter, which is the same for every row.
  struct Columns {
    HWY_INLINE explicit Columns(Float x) : Columns(to_int(floor(x)), x - floor(x)) {}
    HWY_INLINE Columns(Int whole, Float t)
        : first(hn::GetLane(whole)), window(whole - ints(first)), weights(t) {}

    HWY_INLINE Float filter(const Texel* row) const {
      Int sum = dot_pairs(window.pairs(row + first - kBefore), weights.of[0]);
      if constexpr (kTaps == 4) sum = sum + dot_pairs(window.pairs(row + first + 1), weights.of[1]);
      return to_float(sum);
    }

    int first;
    Window<Texel> window;
    PairedWeights<kTaps> weights;
  };

  HWY_INLINE bool reaches(const Columns& lanes) const {
    return lanes.window.fits() && lanes.first >= kBefore + Window<Texel>::kSlack - Texture::kLeft &&
           lanes.first < size_.width + Texture::kRight - kWindowTexels;
  }

  bool reaches_rows(int top, int bottom) const {
    return top >= kBefore - Texture::kAbove && bottom < size_.height + Texture::kBelow - kTaps &&
           bottom - top <= kWidestSpan;
  }

  HWY_INLINE static Float weigh(const Float (&lines)[kTaps], const Weights<kTaps>& weights) {
    Float sum = lines[0] * weights.of[0];
    for (int i = 1; i < kTaps; ++i) sum += lines[i] * weights.of[i];
    return sum;
  }

  /// An equivalent position that is at most two texels outside.
  HWY_INLINE Float folded(Float position, int count) const {
    const auto extent = static_cast<float>(count);
    if (edge_ == Edge::kClamp) return clamp(position, -2.0f, extent + 1);
    return fold(position + 0.5f, extent, edge_) - 0.5f;
  }

  HWY_INLINE static Int gather_pairs(const Texel* texels, Int offsets) {
    const Int four_bytes = hn::GatherOffset(IntTag{}, reinterpret_cast<const std::int32_t*>(texels),
                                            hn::ShiftLeft<sizeof(Texel) - 1>(offsets));
    if constexpr (sizeof(Texel) == 2) return four_bytes;
    return hn::OrAnd(four_bytes & ints(0xff), hn::ShiftLeft<8>(four_bytes), ints(0xff0000));
  }

  /// For lanes that are far apart, or far outside. It is out of line, and so passes by memory.
  HWY_INLINE Float anywhere(Float x, Float y) const {
    float values[2 * kLanes];
    store(x, values);
    store(y, values + kLanes);
    gather(*this, values);
    return load(values);
  }

  HWY_NOINLINE static void gather(const Sampler self, float* values) {
    const Float x = self.folded(load(values), self.size_.width);
    const Float y = self.folded(load(values + kLanes), self.size_.height);
    const Int offsets = to_int(floor(y)) * ints(self.stride_) + to_int(floor(x));
    const PairedWeights<kTaps> across(fract(x));
    Float lines[kTaps];
    for (int i = 0; i < kTaps; ++i) {
      const Texel* const texels = self.origin_ + (i - kBefore) * self.stride_ - kBefore;
      Int sum = ints(0);
      for (int k = 0; k < kTaps / 2; ++k) {
        sum = sum + dot_pairs(gather_pairs(texels + 2 * k, offsets), across.of[k]);
      }
      lines[i] = to_float(sum);
    }
    store(weigh(lines, Weights<kTaps>(fract(y))) * self.gain_ + self.bias_, values);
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
