#include "kernels/sampling/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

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

template <class Texel, int kTaps, class SoftnessAt>
HWY_INLINE void sample_along(const Sampler<Texel, kTaps> sampler, const Probe probe, int width,
                             const SoftnessAt& softness_at, float* values) {
  const Float lanes = (columns(0) + probe.shift_x) * float{kWeightOne};
  const Float scale = probe.scale * kWeightOne;
  const auto x_at = [=](int x) HWY_ATTR {
    return Across{x, fma(load(probe.dx + x), scale, lanes)};
  };
  if (!probe.dy && probe.shift_y == 0) {
    for (int x = 0; x < width; x += kLanes) {
      store(sampler.on_row(x_at(x), probe.y, softness_at(x)), values + x);
    }
    return;
  }
  const Float row = static_cast<float>(probe.y) + probe.shift_y;
  const auto y_at = [=](int x) HWY_ATTR {
    return probe.dy ? fma(load(probe.dy + x), probe.scale, row) : row;
  };
  // The rows that a vector spans steer branches that are hard to predict. Found beforehand, they
  // settle them at once.
  const int last = round_up(width, kLanes) - kLanes;
  for (int first = 0; first < width; first += kLanes * kLanes) {
    const auto dy_at = [&](int x) HWY_ATTR { return load(probe.dy + std::min(x, last)); };
    const auto [least, most] = probe.dy ? bounds<kLanes>(dy_at, first) : Vec2{0.0f, 0.0f};
    std::int32_t tops[kLanes];
    std::int32_t bottoms[kLanes];
    hn::StoreU(to_int(floor(fma(least, probe.scale, row))), IntTag{}, tops);
    hn::StoreU(to_int(floor(fma(most, probe.scale, row))), IntTag{}, bottoms);
    for (int i = 0, x = first; i < kLanes && x < width; ++i, x += kLanes) {
      store(sampler.at(x_at(x), y_at(x), {tops[i], bottoms[i]}, softness_at(x)), values + x);
    }
  }
}

template <class Texel, int kTaps>
void sample_with(const Texture& texture, const Probe& probe, float* values) {
  const Sampler<Texel, kTaps> sampler(texture);
  const int width = texture.plane.size.width;
  if (!probe.comb)
    return sample_along(
        sampler, probe, width, [](int) { return Sharp{}; }, values);
  const auto smear = [&comb = *probe.comb, blur = probe.blur](int x) HWY_ATTR {
    return Smear{comb, load(blur, x)};
  };
  sample_along(sampler, probe, width, smear, values);
}

}  // namespace

void sample_row(const Texture& texture, Filter filter, const Probe& probe, float* values) {
  const bool cubic = filter == Filter::kCubic;
  const auto sample = [&]<class Texel>(Texel) {
    (cubic ? sample_with<Texel, 4> : sample_with<Texel, 2>)(texture, probe, values);
  };
  switch (texture.type) {
    case TexelType::kByte: return sample(std::uint8_t{});
    case TexelType::kWord: return sample(std::int16_t{});
    case TexelType::kFloat: return sample(float{});
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_row)
#endif
