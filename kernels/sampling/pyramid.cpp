#include "kernels/sampling/pyramid.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/pyramid.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/row_sampler-inl.h"
#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Texel>
HWY_INLINE void store_texels(Float value, Texel* texels) {
  if constexpr (std::is_same_v<Texel, float>) {
    store(value, texels);
  } else {
    // The low bits of a rounded negative number are its two's complement.
    store_samples(value, 1, 0, reinterpret_cast<std::uint16_t*>(texels));
  }
}

/// Bytes become words, so that a blur keeps its fractions of a level.
template <class Texel>
using BlurredTexel = std::conditional_t<std::is_same_v<Texel, float>, float, std::int16_t>;

HWY_INLINE Float binomial(Float a, Float b, Float c, Float d, Float e) {
  return fma(c, 6.0f, fma(b + d, 4.0f, a + e));
}

}  // namespace

/// These two fill a band of `to` from `from`, and from its border.
void blur_band(const Texture& from, const Texture& to, Band band) {
  const int width = to.plane.size.width;
  const float gain = from.gain / to.gain / 256;
  const float bias = (from.bias - to.bias) / to.gain;
  const Row tall(width + kMaxLanes);
  float* const sums = tall;
  with_texel_type(from, [&]<class Texel>(Texel) HWY_ATTR {
    const auto stride = static_cast<std::ptrdiff_t>(from.plane.stride / sizeof(Texel));
    for (int y = band.first; y < band.last; ++y) {
      const Texel* const row = from.plane.row<Texel>(y);
      for (int x = -kLanes * ((kLanes + 1) / kLanes); x < width + 2; x += kLanes) {
        const auto at = [&](int down) HWY_ATTR { return load_samples(row + down * stride + x); };
        store(binomial(at(-2), at(-1), at(0), at(1), at(2)), sums + x);
      }
      auto* const texels = to.plane.row<BlurredTexel<Texel>>(y);
      for (int x = 0; x < width; x += kLanes) {
        const auto at = [&](int right) HWY_ATTR { return load(sums + x + right); };
        store_texels(fma(binomial(at(-2), at(-1), at(0), at(1), at(2)), gain, bias), texels + x);
      }
      extend_sideways(to, y);
    }
  });
}

void halve_band(const Texture& from, const Texture& to, Band band) {
  with_texel_type(from, [&]<class AnyTexel>(AnyTexel) HWY_ATTR {
    using Texel = BlurredTexel<AnyTexel>;
    for (int y = band.first; y < band.last; ++y) {
      const Texel* const upper = from.plane.row<Texel>(2 * y);
      const Texel* const lower = from.plane.row<Texel>(2 * y + 1);
      auto* const texels = to.plane.row<Texel>(y);
      const auto sum = [&](int x)
                           HWY_ATTR { return load_samples(upper + x) + load_samples(lower + x); };
      for (int x = 0, width = to.plane.size.width; x < width; x += kLanes) {
        const auto [even, odd] = even_and_odd(sum(2 * x), sum(2 * x + kLanes));
        store_texels((even + odd) * 0.25f, texels + x);
      }
      extend_sideways(to, y);
    }
  });
}

/// The least and the most of a Row.
std::pair<float, float> range_of_row(const float* values, int width) {
  Float low = values[0];
  Float high = low;
  for (int x = 0; x < width; x += kLanes) {
    const Float value = select(columns(x) < static_cast<float>(width), load(values + x), low);
    low = min(low, value);
    high = max(high, value);
  }
  return {hn::GetLane(hn::MinOfLanes(FloatTag{}, low.lanes)),
          hn::GetLane(hn::MaxOfLanes(FloatTag{}, high.lanes))};
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const Texture&, const Texture&, Band)> blur_band;
extern const Kernel<void(const Texture&, const Texture&, Band)> halve_band;
extern const Kernel<std::pair<float, float>(const float*, int)> range_of_row;

namespace {

constexpr int kMostLevels = 10;

}  // namespace

float level_sigma(int level) {
  static const std::array<float, kMostLevels> sigmas = [] {
    // Variances: the binomial has 1 texel², the box ¼ of the finer texel's, and the linear filter
    // ⅙.
    std::array<float, kMostLevels> table{};
    double variance = 1;
    for (int i = 1; i < kMostLevels; ++i, variance = (variance + 0.25) / 4 + 1) {
      table[i] = static_cast<float>(std::sqrt(variance + 1.0 / 6) * (1 << level_shift(i)));
    }
    return table;
  }();
  return sigmas[level];
}

Pyramid::Pyramid(const FramePlan& plan, Texture texture, float top, bool is_soft) {
  levels_.push_back(std::move(texture));
  if (!is_soft) return;

  const bool is_float = levels_[0].type == TexelType::kFloat;
  const Edge edge = levels_[0].edge;
  const float scale = is_float ? 1 : std::exp2(std::floor(std::log2(65535 / top)));
  const auto derive = [&](const auto& kernel, const Texture& from, Size size) {
    Texture to = Texture::acquire(plan.pool, size, is_float ? TexelType::kFloat : TexelType::kWord,
                                  edge, scale);
    for_each_band(plan.threads, size.height,
                  [&](Band band) { kernel(plan.target, from, to, band); });
    extend_vertically(to);
    return to;
  };
  Size size = levels_[0].plane.size;
  levels_.push_back(derive(blur_band, levels_[0], size));
  constexpr int kSmallest = 4;
  while (levels_.size() < kMostLevels && std::max(size.width, size.height) > kSmallest) {
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
    levels_.push_back(derive(blur_band, derive(halve_band, levels_.back(), size), size));
  }
}

PyramidSampler::PyramidSampler(const FramePlan& plan, int shrink) : plan_(plan), shrink_(shrink) {}

BlurMix PyramidSampler::mix_for(int level, Gain amount) {
  if (amount.uniform == 0) return {};
  for (auto next = static_cast<int>(blurs_.size()); next <= level; ++next) {
    blurs_.emplace_back(plan_.params().optics,
                        1.0 * plan_.canvas.size.width / (shrink_ << level_shift(next)));
  }
  return {&blurs_[level], amount};
}

void PyramidSampler::sample(const Pyramid& pyramid, const RowPositions& positions,
                            const float* sigma, Gain blur, float* values) {
  const std::vector<Texture>& levels = pyramid.levels();
  const Filter filter = plan_.params().optics.filter;
  const int width = positions.columns.count;
  const auto [least, most] = sigma ? range_of_row(plan_.target, sigma, width) : std::pair(0.f, 0.f);
  if (most == 0)
    return sample_row(plan_.target, levels[0], filter, positions, mix_for(0, blur), values);

  std::fill_n(values, round_up(width, kMaxLanes), 0.0f);
  const int last = static_cast<int>(levels.size()) - 1;
  for (int level = 0; level <= last && (level == 0 || level_sigma(level - 1) < most); ++level) {
    if (level < last && level_sigma(level + 1) <= least) continue;
    add_level_row(plan_.target, levels[level], filter, positions, mix_for(level, blur),
                  LevelShare{sigma, level, level == last}, values);
  }
}

}  // namespace hazegen

HAZEGEN_EXPORT(blur_band)
HAZEGEN_EXPORT(halve_band)
HAZEGEN_EXPORT(range_of_row)
#endif
