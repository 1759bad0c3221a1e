// The desert's sky: the gradient and clouds of sky-inl.h, with a sun that has a disc.
#if defined(HAZEGEN_KERNELS_DESERT_SKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_SKY_INL_H
#undef HAZEGEN_KERNELS_DESERT_SKY_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_SKY_INL_H
#endif

#include "kernels/scenes/desert/stage.h"
#include "kernels/scenes/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The core grows with the disc, so that the bloom looks the same at any size.
constexpr double kCorePerArea = 2500;

/// One row of the sky in one frame.
class SkyRow {
 public:
  /// `height` is above the horizon, in heights of the frame.
  HWY_INLINE SkyRow(const Stage& stage, const Params& params, float height)
      : shared_(params),
        glow_colour_(rgb(params.sky.glow_colour)),
        sun_colour_(rgb(params.sky.sun_colour)),
        sun_size_(static_cast<float>(params.sky.sun_size)),
        over_sun_(height - static_cast<float>(params.sky.sun_y - params.world.horizon)),
        per_pixel_(static_cast<float>(0.4 / (stage.pixel * stage.unit))),
        core_(static_cast<float>(params.weather.sun_core * params.sky.sun_size *
                                 params.sky.sun_size * kCorePerArea)) {
    const Float up = saturate(height / static_cast<float>(std::max(1 - params.world.horizon, 0.4)));
    // The low colour hugs the horizon, and the middle one has what the two ends leave.
    const Float fall = (1.0f - up) * (1.0f - up) * (1.0f - up);
    const Float low = fall * fall;
    const Float high = (1.0f - low) * mix(up, ease(up), 0.4f);
    const Float blend = high / (low + high);
    clear_ = mix(rgb(params.sky.middle), shared_.gradient(blend * blend), low + high);
    cloudiness_ = smoothstep(0.03f, 0.4f, up);
    // Dust spreads the glow along the horizon.
    glow_ = static_cast<float>(params.weather.sun_glow) *
            (1.0f + 2 * stage.dusk * (1.0f - up) * (1.0f - up));
  }

  /// `aside` is from the sun, in heights of the frame. The sun is mixed in, not added, so no
  /// channel clips before the others and the bloom keeps its hue.
  HWY_INLINE Rgb colour(Float aside, Float cloud_noise) const {
    const Float squared = aside * aside + over_sun_ * over_sun_;
    const Float distance = rough_sqrt(squared);
    const Float cloud = shared_.cloud(0.68f * cloud_noise - 0.155f) * cloudiness_;
    const Float glow = glow_ * (1.0f + cloud);
    const Rgb sky = mix(shared_.with_cloud(clear_, cloud), glow_colour_,
                        glow * rough_reciprocal(glow + 0.3f * distance + 1.5f * squared + 1e-4f));
    Float core = core_ * rough_reciprocal(core_ + squared + 1e-6f);
    if (any((distance - sun_size_) * per_pixel_ < 1.0f)) {
      core = mix(core, 1.0f, ease(saturate((sun_size_ - sqrt(squared)) * per_pixel_ + 0.5f)));
    }
    return mix(sky, sun_colour_, core);
  }

 private:
  Sky shared_;
  Rgb glow_colour_;
  Rgb sun_colour_;
  float sun_size_;
  float over_sun_;
  float per_pixel_;
  float core_;
  Rgb clear_;
  Float cloudiness_;
  Float glow_;
};

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
