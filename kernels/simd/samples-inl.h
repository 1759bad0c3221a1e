// Loads and stores the samples of a picture: bytes, words or floats.
#if defined(HAZEGEN_KERNELS_SAMPLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SAMPLES_INL_H
#undef HAZEGEN_KERNELS_SAMPLES_INL_H
#else
#define HAZEGEN_KERNELS_SAMPLES_INL_H
#endif

#include <algorithm>
#include <type_traits>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Calls `work` with a value of the type that holds this format's samples.
template <class Work>
HWY_INLINE void with_sample_type(const PixelFormat& format, const Work& work) {
  if (format.depth == 8) {
    work(std::uint8_t{});
  } else if (format.is_float()) {
    work(float{});
  } else {
    work(std::uint16_t{});
  }
}

template <class Sample>
HWY_INLINE Float load_samples(const Sample* samples) {
  if constexpr (std::is_same_v<Sample, float>) {
    return load(samples);
  } else {
    return to_float(hn::PromoteTo(IntTag{}, hn::LoadU(hn::Rebind<Sample, IntTag>{}, samples)));
  }
}

/// Stores value·scale + zero, which must be in range. `zero` is a whole number.
template <class Sample>
HWY_INLINE void store_samples(Float value, float scale, float zero, Sample* samples) {
  if constexpr (std::is_same_v<Sample, float>) {
    store(value * scale, samples);
  } else {
    const hn::Rebind<Sample, IntTag> tag;
    const Float rounded = fma(value, scale, zero + kRounder);
    hn::StoreU(hn::TruncateTo(tag, hn::BitCast(BitsTag{}, rounded.lanes)), tag, samples);
  }
}

/// Stores value_at(x)·scale + zero in `width` samples, and touches none after them.
template <class Sample, class ValueAt>
HWY_INLINE void store_each(int width, const ValueAt& value_at, float scale, float zero,
                           Sample* samples) {
  const int whole = width / kLanes * kLanes;
  for (int x = 0; x < whole; x += kLanes) store_samples(value_at(x), scale, zero, samples + x);
  if (whole == width) return;
  Sample rest[kLanes];
  store_samples(value_at(whole), scale, zero, rest);
  std::copy_n(rest, width - whole, samples + whole);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
