#include "kernels/sampling/pyramid.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/pyramid.cpp"
#include <hwy/foreach_target.h>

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

/// Calls `work` with a word or a float. Bytes become words at level 1, so that a blur keeps its
/// fractions of a level.
template <class Work>
HWY_INLINE void with_wide_texels(const Texture& texture, const Work& work) {
  texture.type == TexelType::kFloat ? work(float{}) : work(std::int16_t{});
}

HWY_INLINE Float binomial(Float a, Float b, Float c, Float d, Float e) {
  return fma(c, 6.0f, fma(b + d, 4.0f, a + e));
}

/// The filter's sums of bytes fill a word exactly, so twice as many lanes can work on them.
void blur_bytes(Target target, const Texture& from, const Texture& to, Band band) {
  const hn::ScalableTag<std::uint16_t> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto lanes = static_cast<int>(hn::Lanes(words));
  const auto filter = [&](const auto& at) HWY_ATTR {
    const auto centre = at(0);
    return at(-2) + at(2) + hn::ShiftLeft<2>(at(-1) + centre + at(1)) + centre + centre;
  };
  const int width = to.plane.size.width;
  std::vector<std::uint16_t> tall(width + 2 * lanes + 4);
  std::uint16_t* const sums = tall.data() + 2;
  for (int y = band.first; y < band.last; ++y) {
    const std::uint8_t* const row = from.plane.row(y);
    for (int x = -2; x < width + 2; x += lanes) {
      const auto at = [&, stride = from.plane.stride](int down) HWY_ATTR {
        return hn::PromoteTo(words, hn::LoadU(bytes, row + down * stride + x));
      };
      hn::StoreU(filter(at), words, sums + x);
    }
    auto* const texels = to.plane.row<std::uint16_t>(y);
    for (int x = 0; x < width; x += lanes) {
      const auto at = [&](int right) HWY_ATTR { return hn::LoadU(words, sums + x + right); };
      hn::StoreU(filter(at) - hn::Set(words, Texture::kWordBias), words, texels + x);
    }
    hazegen::extend_sideways(target, to, y);
  }
}

}  // namespace

/// These two fill a band of `to` from `from`, and from its border.
void blur_band(Target target, const Texture& from, const Texture& to, Band band) {
  if (from.type == TexelType::kByte) return blur_bytes(target, from, to, band);
  const int width = to.plane.size.width;
  const float gain = from.gain / to.gain / 256;
  const float bias = (from.bias - to.bias) / to.gain;
  const Row tall(width + kMaxLanes);
  float* const sums = tall;
  with_wide_texels(from, [&]<class Texel>(Texel) HWY_ATTR {
    const auto stride = static_cast<std::ptrdiff_t>(from.plane.stride / sizeof(Texel));
    for (int y = band.first; y < band.last; ++y) {
      const Texel* const row = from.plane.row<Texel>(y);
      for (int x = -std::max(kLanes, 2); x < width + 2; x += kLanes) {
        const auto at = [&](int down) HWY_ATTR { return load_samples(row + down * stride + x); };
        store(binomial(at(-2), at(-1), at(0), at(1), at(2)), sums + x);
      }
      auto* const texels = to.plane.row<Texel>(y);
      for (int x = 0; x < width; x += kLanes) {
        const auto at = [&](int right) HWY_ATTR { return load(sums + x + right); };
        store_texels(fma(binomial(at(-2), at(-1), at(0), at(1), at(2)), gain, bias), texels + x);
      }
      hazegen::extend_sideways(target, to, y);
    }
  });
}

void halve_band(Target target, const Texture& from, const Texture& to, Band band) {
  with_wide_texels(from, [&]<class Texel>(Texel) HWY_ATTR {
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
      hazegen::extend_sideways(target, to, y);
    }
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(Target, const Texture&, const Texture&, Band)> blur_band;
extern const Kernel<void(Target, const Texture&, const Texture&, Band)> halve_band;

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
    return Texture::make(
        plan, size, is_float ? TexelType::kFloat : TexelType::kWord, edge, scale,
        [&](const Texture& to, Band band) { kernel(plan.target, plan.target, from, to, band); });
  };
  Size size = levels_[0].plane.size;
  levels_.push_back(derive(blur_band, levels_[0], size));
  constexpr int kSmallest = 4;
  while (levels_.size() < kMostLevels && std::max(size.width, size.height) > kSmallest) {
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
    levels_.push_back(derive(blur_band, derive(halve_band, levels_.back(), size), size));
  }
}

PyramidSampler::PyramidSampler(const FramePlan& plan, int shrink)
    : target_(plan.target),
      filter_(plan.params().optics.filter),
      scratch_(4 * round_up(plan.width(), kMaxLanes)) {
  for (int level = 0; level < kMostLevels; ++level) {
    blurs_.emplace_back(plan.params().optics, 1.0 * plan.width() / (shrink << level_shift(level)));
  }
}

void PyramidSampler::sample(const Pyramid& pyramid, const RowPositions& positions,
                            const float* sigma, Gain blur, float* values) const {
  const std::vector<Texture>& levels = pyramid.levels();
  if (!sigma)
    return sample_row(target_, levels[0], filter_, positions, BlurMix{blurs_.data(), blur}, values);
  sample_levels(target_, levels, filter_, positions, sigma, blurs_.data(), blur, scratch_, values);
}

}  // namespace hazegen

HAZEGEN_EXPORT(blur_band)
HAZEGEN_EXPORT(halve_band)
#endif
