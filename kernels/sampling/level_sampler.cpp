#include <cmath>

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
  /// There is no going on from the last level.
  Progress(int from, bool is_last) {
    if (is_last) return;
    slope_ = 1 / (level_sigma(from + 1) - level_sigma(from));
    offset_ = -level_sigma(from) * slope_;
  }

  HWY_INLINE Float operator()(Float sigma) const { return saturate(fma(sigma, slope_, offset_)); }
  HWY_INLINE Float remaining(Float sigma) const {
    return saturate(fma(sigma, -slope_, 1 - offset_));
  }

 private:
  float slope_ = 0;
  float offset_ = 0;
};

/// One level's part in a stretch. A pixel's share of it rises from 0 at the sigma of the level
/// before to 1 at the level's own, and falls to 0 at that of the next.
struct LevelPass {
  std::span<const SampledPlane> planes;
  const Stretch& stretch;
  const float* sigmas;
  int level;
  bool is_last;
  Needed needed;
  BlurMix mix;
};

/// Level 0, whose filter widens to take the first of the blur.
template <class Texel>
void set_sharpest(const LevelPass& pass, Filter filter) {
  const auto share_at = [sigmas = pass.sigmas, left = Progress(0, pass.is_last),
                         widest = level_sigma(0),
                         sharpest = filter == Filter::kCubic ? -1.0f : 0.0f](int x) HWY_ATTR {
    const Float sigma = load(sigmas + x);
    const Float taken = min(sigma, widest);
    return Share<Spread>{{taken * taken * 0.5f, sharpest}, left.remaining(sigma)};
  };
  sample_stretch<Texel, SamplingMode{.taps = 4}>(pass.planes, 0, pass.stretch, pass.needed,
                                                 pass.mix, share_at);
}

/// A sharp filter would be wasted on a blurred level.
template <class Texel>
void add_blurred(const LevelPass& pass) {
  const auto share_at = [sigmas = pass.sigmas, arrived = Progress(pass.level - 1, false),
                         left = Progress(pass.level, pass.is_last)](int x) HWY_ATTR {
    const Float sigma = load(sigmas + x);
    return Share<NoSpread>{{}, arrived(sigma) - left(sigma)};
  };
  sample_stretch<Texel, SamplingMode{.taps = 2, .accumulates = true}>(
      pass.planes, pass.level, pass.stretch, pass.needed, pass.mix, share_at);
}

void sample_level(const LevelPass& pass, Filter filter) {
  with_texel_type(pass.planes[0].levels[pass.level], [&]<class Texel>(Texel) {
    if (pass.level == 0) {
      set_sharpest<Texel>(pass, filter);
    } else if constexpr (sizeof(Texel) > 1) {  // Only level 0 has bytes.
      add_blurred<Texel>(pass);
    }
  });
}

}  // namespace

void sample_levels(std::span<const SampledPlane> planes, Filter filter,
                   const RowPositions& positions, const float* sigma, const HorizontalBlur* blurs,
                   Gain amount) {
  const int last = static_cast<int>(planes[0].levels.size()) - 1;
  for_each_stretch(positions, [&](const Stretch& stretch) HWY_ATTR {
    const float* const sigmas = sigma + stretch.from;
    const VectorBounds bounds(sigmas, stretch.width);
    const auto [least, most] = bounds.whole;
    // Otherwise level 0 sets every vector.
    if (most >= level_sigma(1)) {
      for (const SampledPlane& plane : planes)
        std::fill_n(plane.values + stretch.from, stretch.vectors * kLanes, 0.0f);
    }
    for (int level = 0; level <= last; ++level) {
      const float from = level == 0 ? -1 : level_sigma(level - 1);
      const float to = level == last ? HUGE_VALF : level_sigma(level + 1);
      if (most <= from) break;
      if (least >= to) continue;
      const LevelPass pass{planes,
                           stretch,
                           sigmas,
                           level,
                           level == last,
                           {&bounds, from, to},
                           {amount.uniform == 0 ? nullptr : blurs + level, amount}};
      sample_level(pass, filter);
    }
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_levels)
#endif
