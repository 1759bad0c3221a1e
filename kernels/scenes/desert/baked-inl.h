// What the desert's baked pictures share: their coordinates and their 16-bit samples.
#if defined(HAZEGEN_KERNELS_DESERT_BAKED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_BAKED_INL_H
#undef HAZEGEN_KERNELS_DESERT_BAKED_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_BAKED_INL_H
#endif

#include "kernels/scenes/desert/art-inl.h"
#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The scene units of a frame's columns and rows.
struct SceneAxes {
  SceneAxes(const FramePlan& plan, const Layout& layout)
      : x((plan.u() + -0.5) * (plan.canvas.aspect() / layout.scale)),
        y((plan.v() + -layout.world.horizon) * (1 / layout.scale)) {}

  Axis x;
  Axis y;
};

/// The sample that stands for 1.
constexpr float kUnormOne = 65535;

HWY_INLINE void store_unorm(Float value, std::uint16_t* samples) {
  store_samples(saturate(value), kUnormOne, 0, samples);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
