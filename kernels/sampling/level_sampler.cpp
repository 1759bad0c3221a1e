#include "kernels/sampling/pyramid.h"
#include "kernels/sampling/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/level_sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/row_sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// How far a sigma has come from that of one level to that of the next, from 0 to 1.
class Progress {
 public:
  /// There is no going on from the last level, and level -1 is behind every sigma.
  Progress(int from, bool is_last) {
    if (from < 0) offset_ = 1;
    if (from < 0 || is_last) return;
    slope_ = 1 / (level_sigma(from + 1) - level_sigma(from));
    offset_ = -level_sigma(from) * slope_;
    // From a sharp picture, the share that gives the right variance is a square.
    curve_ = from == 0 ? 1 : 0;
  }

  HWY_INLINE Float operator()(Float sigma) const {
    const Float t = saturate(fma(sigma, slope_, offset_));
    return t * fma(t, curve_, 1 - curve_);
  }

 private:
  float slope_ = 0;
  float offset_ = 0;
  float curve_ = 0;
};

template <bool kShrunk, class Texel, int kTaps>
HWY_FLATTEN void add_with(const Texture& texture, const RowPositions& positions, BlurMix mix,
                          LevelShare share, float* values) {
  const auto add = [values, sigmas = share.sigma, arrived = Progress(share.level - 1, false),
                    left = Progress(share.level, share.is_last)](int x, const auto& sample)
                       HWY_ATTR {
                         const Float sigma = load(sigmas + x);
                         const Float weight = arrived(sigma) - left(sigma);
                         if (any(weight > 0.0f))
                           store(fma(sample(), weight, load(values + x)), values + x);
                       };
  with_blur(mix, [&](const auto& blur_at) HWY_ATTR {
    sample_along<kShrunk>(Sampler<Texel, kTaps>(texture), positions, level_shift(share.level),
                          blur_at, add);
  });
}

}  // namespace

void add_level_row(const Texture& texture, Filter filter, const RowPositions& positions,
                   BlurMix mix, LevelShare share, float* values) {
  with_texel_type(texture, [&]<class Texel>(Texel) {
    // A sharp filter would be wasted on a blurred level.
    auto add = share.level == 0 && filter == Filter::kCubic ? add_with<false, Texel, 4>
                                                            : add_with<false, Texel, 2>;
    // Only level 0 has bytes.
    if constexpr (sizeof(Texel) > 1) {
      if (level_shift(share.level) > 0) add = add_with<true, Texel, 2>;
    }
    add(texture, positions, mix, share, values);
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(add_level_row)
#endif
