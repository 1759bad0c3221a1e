// The pieces of a sky, which the scenes share.
#if defined(HAZEGEN_KERNELS_SKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SKY_INL_H
#undef HAZEGEN_KERNELS_SKY_INL_H
#else
#define HAZEGEN_KERNELS_SKY_INL_H
#endif

#include "hazegen/params.h"
#include "kernels/noise/noise.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

class Sky {
 public:
  HWY_INLINE explicit Sky(const Params& params)
      : low_(rgb(params.sky.low)),
        high_(rgb(params.sky.high)),
        cloud_colour_(rgb(params.weather.cloud_colour)),
        cloud_bias_(static_cast<float>(kFbmMean + params.weather.cloud_cover - 0.5)),
        cloud_opacity_(static_cast<float>(params.weather.cloud_opacity)),
        glow_(rgb(params.sky.glow_colour) * static_cast<float>(params.weather.sun_glow)),
        core_(rgb(params.sky.sun_colour) * static_cast<float>(params.weather.sun_core)) {}

  /// The clear sky at a height from 0 to 1.
  HWY_INLINE Rgb gradient(Float height) const { return mix(low_, high_, rough_sqrt(height)); }

  /// How much cloud there is, from 0 to 1, for a sum of cloud_layers.
  HWY_INLINE Float cloud(Float noise) const { return smoothstep(0.3f, 0.65f, noise + cloud_bias_); }

  HWY_INLINE Rgb with_cloud(Rgb sky, Float amount) const {
    return mix(sky, cloud_colour_, amount * cloud_opacity_);
  }

  /// Adds the sun's light at this offset from it.
  HWY_INLINE Rgb with_sun(Rgb sky, Vec2 offset) const {
    const Float squared = dot(offset, offset);
    const Rgb glowing = fma(glow_, rough_reciprocal(rough_sqrt(squared) + 0.06f), sky);
    return fma(core_, rough_reciprocal(squared + 0.001f), glowing);
  }

 private:
  Rgb low_;
  Rgb high_;
  Rgb cloud_colour_;
  Float cloud_bias_;
  Float cloud_opacity_;
  Rgb glow_;
  Rgb core_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
