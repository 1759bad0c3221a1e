#include "kernels/sampling/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/row_sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Texel, int kTaps>
void sample_with(std::span<const SampledPlane> planes, const Stretch& stretch, BlurMix mix) {
  const auto whole = [](int /*x*/) HWY_ATTR { return Share<NoSpread>{{}, 1.0f}; };
  if (stretch.positions.dy)
    return sample_stretch<Texel, SamplingMode{.taps = kTaps}>(planes, 0, stretch, {}, mix, whole);
  sample_stretch<Texel, SamplingMode{.taps = kTaps, .reads_one_row = true}>(planes, 0, stretch, {},
                                                                            mix, whole);
}

}  // namespace

void sample_row(std::span<const SampledPlane> planes, Filter filter, const RowPositions& positions,
                BlurMix mix) {
  with_texel_type(planes[0].levels[0], [&]<class Texel>(Texel) {
    const auto sample = filter == Filter::kCubic ? sample_with<Texel, 4> : sample_with<Texel, 2>;
    for_each_stretch(positions, [&](const Stretch& stretch) { sample(planes, stretch, mix); });
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_row)
#endif
