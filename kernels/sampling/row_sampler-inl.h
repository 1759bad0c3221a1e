// Runs the sampler along a row.
#if defined(HAZEGEN_KERNELS_ROW_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#undef HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#else
#define HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#endif

#include "kernels/sampling/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// The least and the most of each run of kVectors values, from column `x` on.
template <int kVectors, class ValueAt>
HWY_INLINE Vec2 bounds(const ValueAt& value_at, int x) {
  if constexpr (kVectors == 1) {
    return {value_at(x), value_at(x)};
  } else {
    const Vec2 left = bounds<kVectors / 2>(value_at, x);
    const Vec2 right = bounds<kVectors / 2>(value_at, x + kVectors / 2 * kLanes);
    const Vec2 lows = even_and_odd(left.x, right.x);
    const Vec2 highs = even_and_odd(left.y, right.y);
    return {min(lows.x, lows.y), max(highs.x, highs.y)};
  }
}

/// The same for the kLanes vectors of a Row from column `x` on: one lane for each.
HWY_INLINE Vec2 bounds_of_block(const float* values, int width, int x) {
  const int last = round_up(width, kLanes) - kLanes;
  return bounds<kLanes>([=](int at) HWY_ATTR { return load(values + std::min(at, last)); }, x);
}

/// Samples a vector of pixels at a time. `kShrunk` says that a texel may be 2^`shift` pixels wide.
template <bool kShrunk, class Texel, int kTaps, class BlurAt>
class RowSampler {
 public:
  HWY_INLINE RowSampler(const Texture& texture, const RowPositions& positions, int shift,
                        const BlurAt& blur_at)
      : sampler_(texture),
        positions_(positions),
        blur_at_(blur_at),
        shift_(shift),
        shrink_(kShrunk ? 1 / static_cast<float>(1 << shift) : 1),
        scale_(positions.scale * shrink_),
        lanes_(fma(columns(0), shrink_, (shrink_ - 1) / 2) * float{kWeightOne}),
        row_(static_cast<float>(positions.y) * shrink_ + (shrink_ - 1) / 2) {}

  /// Whether every pixel looks along one row of texels.
  bool is_level() const { return !kShrunk && positions_.dy == nullptr; }
  template <class Widening = NoSpread>
  HWY_INLINE Float on_row(int x, const Widening& spread = {}) const {
    return sampler_.on_row(x_at(x), positions_.y, blur_at_(x), spread);
  }

  /// The rows that each vector of a block spans. They steer branches that are hard to predict, and
  /// found beforehand, they settle them at once.
  struct Spans {
    std::int32_t tops[kLanes];
    std::int32_t bottoms[kLanes];
  };

  HWY_INLINE void find_spans(Vec2 dy_bounds, Spans& spans) const {
    hn::StoreU(to_int(floor(fma(dy_bounds.x, scale_, row_))), IntTag{}, spans.tops);
    hn::StoreU(to_int(floor(fma(dy_bounds.y, scale_, row_))), IntTag{}, spans.bottoms);
  }

  /// Vector `i` of the block that starts at column `first`.
  template <class Widening = NoSpread>
  HWY_INLINE Float at(int first, int i, const Spans& spans, const Widening& spread = {}) const {
    const int x = first + i * kLanes;
    const Float y = kShrunk && !positions_.dy ? row_ : fma(load(positions_.dy + x), scale_, row_);
    return sampler_.at(x_at(x), y, {spans.tops[i], spans.bottoms[i]}, blur_at_(x), spread);
  }

 private:
  HWY_INLINE FixedX x_at(int x) const {
    const int column = positions_.columns.first + x;
    const Float steps = fma(load(positions_.dx + x), scale_ * kWeightOne, lanes_);
    if (!kShrunk) return {column, steps};
    const int inside = column & ((1 << shift_) - 1);
    return {column >> shift_, steps + static_cast<float>(inside << (kWeightBits - shift_))};
  }

  Sampler<Texel, kTaps> sampler_;
  RowPositions positions_;
  BlurAt blur_at_;
  int shift_;
  float shrink_;
  float scale_;
  Float lanes_;
  Float row_;
};

/// Calls `work` with a function that gives each vector's blur.
template <class Work>
HWY_INLINE void with_blur(BlurMix mix, const Work& work) {
  if (mix.amount.uniform == 0) return work([](int) { return Sharp{}; });
  work([&kernel = *mix.blur, amount = mix.amount](int x) HWY_ATTR {
    return Blurred{kernel, load(amount, x)};
  });
}

/// Calls `work` with a value of the type of the texture's texels.
template <class Work>
HWY_INLINE void with_texel_type(const Texture& texture, const Work& work) {
  switch (texture.type) {
    case TexelType::kByte: return work(std::uint8_t{});
    case TexelType::kWord: return work(std::int16_t{});
    case TexelType::kFloat: return work(float{});
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
