#include "kernels/sampling/pyramid.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/pyramid.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/filter-inl.h"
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

/// The binomial filter of six taps, times 32.
HWY_INLINE Float binomial(Float a, Float b, Float c, Float d, Float e, Float f) {
  return fma(c + d, 10.0f, fma(b + e, 5.0f, a + f));
}

/// Filters a row of bytes down and then across. The sums of the first pass fit in words, so twice
/// as many lanes work on them.
HWY_INLINE void shrink_bytes(const Plane& from, int y, std::uint16_t* sums, float gain, float bias,
                             int width, std::int16_t* texels) {
  const hn::ScalableTag<std::uint16_t> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const std::uint8_t* const row = from.row(2 * y);
  for (int x = -2; x < 2 * width + 2; x += static_cast<int>(hn::Lanes(words))) {
    const auto at = [&, stride = from.stride](int down) HWY_ATTR {
      return hn::PromoteTo(words, hn::LoadU(bytes, row + down * stride + x));
    };
    const auto middle = at(0) + at(1);
    const auto fifths = middle + middle + at(-1) + at(2);
    hn::StoreU(hn::ShiftLeft<2>(fifths) + fifths + at(-2) + at(3), words, sums + x);
  }
  for (int x = 0; x < width; x += kLanes) {
    const auto two = [&](int right, int first, int second) HWY_ATTR {
      const auto* const pairs = reinterpret_cast<const std::int32_t*>(sums + 2 * x + right);
      return dot_pairs(hn::LoadU(IntTag{}, pairs), ints(first | second << 16));
    };
    store_texels(fma(to_float(two(-2, 1, 5) + two(0, 10, 10) + two(2, 5, 1)), gain, bias),
                 texels + x);
  }
}

template <class Texel>
HWY_INLINE void shrink_wide(const Plane& from, int y, float* sums, float gain, float bias,
                            int width, Texel* texels) {
  const Texel* const row = from.row<Texel>(2 * y);
  const auto stride = static_cast<std::ptrdiff_t>(from.stride / sizeof(Texel));
  for (int x = -std::max(kLanes, 2); x < 2 * width + 2; x += kLanes) {
    const auto at = [&](int down) HWY_ATTR { return load_samples(row + down * stride + x); };
    store(binomial(at(-2), at(-1), at(0), at(1), at(2), at(3)), sums + x);
  }
  for (int x = 0; x < width; x += kLanes) {
    const auto two = [&](int right) HWY_ATTR {
      return even_and_odd(load(sums + 2 * x + right), load(sums + 2 * x + right + kLanes));
    };
    const auto [a, b] = two(-2);
    const auto [c, d] = two(0);
    const auto [e, f] = two(2);
    store_texels(fma(binomial(a, b, c, d, e, f), gain, bias), texels + x);
  }
}

}  // namespace

/// These three fill a band of `to` from `from`, and from its border.
void shrink_band(Target target, const Texture& from, const Texture& to, Band band) {
  const int width = to.plane.size.width;
  const float gain = from.gain / to.gain / 1024;
  const float bias = (from.bias - to.bias) / to.gain;
  const Row sums(2 * width + 2 * kMaxLanes);
  std::vector<std::uint16_t> byte_sums(2 * width + 4 * kMaxLanes);
  for (int y = band.first; y < band.last; ++y) {
    if (from.type == TexelType::kByte) {
      shrink_bytes(from.plane, y, byte_sums.data() + 2, gain, bias, width,
                   to.plane.row<std::int16_t>(y));
    } else {
      with_wide_texels(from, [&]<class Texel>(Texel) HWY_ATTR {
        shrink_wide(from.plane, y, sums, gain, bias, width, to.plane.row<Texel>(y));
      });
    }
    hazegen::extend_sideways(target, to, y);
  }
}

void blur_band(Target target, const Texture& from, const Texture& to, Band band) {
  const int width = to.plane.size.width;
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
        store_texels(binomial(at(-2), at(-1), at(0), at(1), at(2)) * (1.0f / 256), texels + x);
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

extern const Kernel<void(Target, const Texture&, const Texture&, Band)> shrink_band;
extern const Kernel<void(Target, const Texture&, const Texture&, Band)> blur_band;
extern const Kernel<void(Target, const Texture&, const Texture&, Band)> halve_band;

namespace {

constexpr int kMostLevels = 10;

}  // namespace

float level_sigma(int level) {
  static const std::array<float, kMostLevels> sigmas = [] {
    // Variances, in the level's texels²: six taps have 5/16, five taps 1, the box 1/16, and the
    // linear filter ⅙.
    std::array<float, kMostLevels> table{std::sqrt(0.5f)};
    double variance = 5.0 / 16;
    for (int i = 1; i < kMostLevels; ++i) {
      table[i] = static_cast<float>(std::sqrt(variance + 1.0 / 6) * (1 << level_shift(i)));
      variance = (i == 1 ? variance : variance / 4 + 1.0 / 16) + 1;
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
  const auto halved = [&] {
    const auto [width, height] = levels_.back().plane.size;
    return Size{(width + 1) / 2, (height + 1) / 2};
  };
  levels_.push_back(derive(shrink_band, levels_[0], halved()));
  levels_.push_back(derive(blur_band, levels_[1], levels_[1].plane.size));
  constexpr int kSmallest = 2;
  while (levels_.size() < kMostLevels && std::max(halved().width, halved().height) > kSmallest) {
    levels_.push_back(derive(blur_band, derive(halve_band, levels_.back(), halved()), halved()));
  }
}

PyramidSampler::PyramidSampler(const FramePlan& plan, int shrink)
    : target_(plan.target), filter_(plan.params().optics.filter) {
  for (int level = 0; level < kMostLevels; ++level) {
    blurs_.emplace_back(plan.params().optics, 1.0 * plan.width() / (shrink << level_shift(level)));
  }
}

void PyramidSampler::sample(std::span<const SampledPlane> planes, const RowPositions& positions,
                            const float* sigma, Gain blur) const {
  if (!sigma) return sample_row(target_, planes, filter_, positions, BlurMix{blurs_.data(), blur});
  sample_levels(target_, planes, filter_, positions, sigma, blurs_.data(), blur);
}

}  // namespace hazegen

HAZEGEN_EXPORT(shrink_band)
HAZEGEN_EXPORT(blur_band)
HAZEGEN_EXPORT(halve_band)
#endif
