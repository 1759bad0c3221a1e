#include "kernels/sampling/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/row_sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Texel, int kTaps>
HWY_FLATTEN void sample_with(const Texture& texture, const RowPositions& positions, BlurMix mix,
                             float* values) {
  with_blur(mix, [&](const auto& blur_at) HWY_ATTR {
    sample_along<false>(Sampler<Texel, kTaps>(texture), positions, 0, blur_at,
                        [values](int x, const auto& sample)
                            HWY_ATTR { store(sample(), values + x); });
  });
}

}  // namespace

void sample_row(const Texture& texture, Filter filter, const RowPositions& positions, BlurMix mix,
                float* values) {
  with_texel_type(texture, [&]<class Texel>(Texel) {
    const auto sample = filter == Filter::kCubic ? sample_with<Texel, 4> : sample_with<Texel, 2>;
    sample(texture, positions, mix, values);
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_row)
#endif
