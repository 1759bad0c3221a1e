#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simd/samples.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void load_row(const Picture& picture, int plane, int y, float* levels) {
  with_sample_type(picture.format, [&]<class Sample>(Sample) HWY_ATTR {
    const auto* const samples = picture.planes[plane].row<Sample>(y);
    const int width = picture.planes[plane].size.width;
    const int whole = width / kLanes * kLanes;
    for (int x = 0; x < whole; x += kLanes) store(load_samples(samples + x), levels + x);
    Sample rest[kLanes] = {};
    std::copy(samples + whole, samples + width, rest);
    store(load_samples(rest), levels + whole);
  });
}

void store_row(const float* levels, const Picture& picture, int plane, int y) {
  const Plane& samples = picture.planes[plane];
  with_sample_type(picture.format, [&]<class Sample>(Sample) HWY_ATTR {
    if constexpr (std::is_same_v<Sample, float>) {
      std::copy_n(levels, samples.size.width, samples.row<float>(y));
    } else {
      const auto clamped = [levels, top = picture.format.top_level()](int x)
                               HWY_ATTR { return clamp(load(levels + x), 0.0f, top); };
      store_each(samples.size.width, clamped, 1, 0, samples.row<Sample>(y));
    }
  });
}

void load_matte_row(const Picture& matte, int y, float* values) {
  load_row(matte, 0, y, values);
  const float top = matte.format.top_level();
  for (int x = 0, width = matte.size.width; x < width; x += kLanes) {
    const Float level = load(values + x);
    // White is exactly 1, which a product with the reciprocal would miss.
    store(select(level >= top, 1.0f, select(level > 0.0f, level * (1 / top), 0.0f)), values + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {}  // namespace hazegen

HAZEGEN_EXPORT(load_row)
HAZEGEN_EXPORT(store_row)
HAZEGEN_EXPORT(load_matte_row)
#endif
