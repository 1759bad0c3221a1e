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
  with_blur(mix, [&]<class BlurAt>(const BlurAt& blur_at) HWY_ATTR {
    const RowSampler<false, Texel, kTaps, BlurAt> sampler(texture, positions, 0, blur_at);
    const int width = positions.columns.count;
    float* const out = values;
    if (sampler.is_level()) {
      for (int x = 0; x < width; x += kLanes) store(sampler.on_row(x), out + x);
      return;
    }
    for (int first = 0; first < width; first += kLanes * kLanes) {
      typename decltype(sampler)::Spans spans;
      sampler.find_spans(bounds_of_block(positions.dy, width, first), spans);
      for (int i = 0, x = first; i < kLanes && x < width; ++i, x += kLanes) {
        store(sampler.at(first, i, spans), out + x);
      }
    }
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
