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

/// `kShrunk` says that a texel may be 2^`shift` pixels wide. Calls use(x, sample) for each vector,
/// where sample() gives its values.
template <bool kShrunk, class Texel, int kTaps, class BlurAt, class Use>
HWY_INLINE void sample_along(const Sampler<Texel, kTaps> sampler, const RowPositions positions,
                             int shift, const BlurAt& blur_at, const Use& use) {
  const int width = positions.columns.count;
  const float shrink = kShrunk ? 1 / static_cast<float>(1 << shift) : 1;
  const float centring = (shrink - 1) / 2;
  const Float lanes = fma(columns(0), shrink, centring) * float{kWeightOne};
  const float scale = positions.scale * shrink;
  const auto x_at = [=](int x) HWY_ATTR {
    const int column = positions.columns.first + x;
    const Float steps = fma(load(positions.dx + x), scale * kWeightOne, lanes);
    if (!kShrunk) return FixedX{column, steps};
    const int inside = column & ((1 << shift) - 1);
    return FixedX{column >> shift, steps + static_cast<float>(inside << (kWeightBits - shift))};
  };
  if (!positions.dy && shrink == 1) {
    for (int x = 0; x < width; x += kLanes) {
      use(x, [&]() HWY_ATTR { return sampler.on_row(x_at(x), positions.y, blur_at(x)); });
    }
    return;
  }
  const Float row = static_cast<float>(positions.y) * shrink + centring;
  const auto dy_at = [=, last = round_up(width, kLanes) - kLanes](int x) HWY_ATTR {
    return kShrunk && !positions.dy ? 0.0f : load(positions.dy + std::min(x, last));
  };
  // The rows that a vector spans steer branches that are hard to predict. Found beforehand, they
  // settle them at once.
  for (int first = 0; first < width; first += kLanes * kLanes) {
    const auto [least, most] = bounds<kLanes>(dy_at, first);
    std::int32_t tops[kLanes];
    std::int32_t bottoms[kLanes];
    hn::StoreU(to_int(floor(fma(least, scale, row))), IntTag{}, tops);
    hn::StoreU(to_int(floor(fma(most, scale, row))), IntTag{}, bottoms);
    for (int i = 0, x = first; i < kLanes && x < width; ++i, x += kLanes) {
      use(x, [&]() HWY_ATTR {
        return sampler.at(x_at(x), fma(dy_at(x), scale, row), {tops[i], bottoms[i]}, blur_at(x));
      });
    }
  }
}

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
