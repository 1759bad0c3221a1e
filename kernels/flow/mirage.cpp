#include "kernels/flow/mirage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/flow/mirage.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// `steepness` is the row's dip over the critical angle, which the haze, cool patches of ground and
/// a fading mask push past 1 here and there. `shift` is the rows to the mirrored point.
void add_mirage(float steepness, float per_pixel, const float* patches, float mean_patch,
                float shift, Gain mask, int width, float* dy) {
  for (int x = 0; x < width; x += kLanes) {
    const Float haze = load(dy + x);
    const Float heat = smoothstep(0.0f, 0.6f, load(mask, x));
    const Float coolness = max(load(patches + x) + mean_patch, 0.0f) + 1.0f - heat;
    const Float local = max(steepness + haze * per_pixel, 0.0f) + coolness;
    const Float mirrored = smoothstep(1.0f, 0.8f, local);
    store(haze + mirrored * shift, dy + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(float, float, const float*, float, float, Gain, int, float*)> add_mirage;

Mirage::Mirage(const FramePlan& plan)
    : plan_(plan),
      air_(plan.params().mirage.heat),
      dip_((plan.v() + -plan.params().world.horizon) *
           (-2 * std::tan(plan.params().world.fov * kTau / 720))) {}

bool Mirage::covers(int y) const { return dip_.at(y) > 0 && dip_.at(y) < air_.critical_angle(); }

void Mirage::add(int y, Gain mask, float* dy) {
  const Params& params = plan_.params();
  if (!pools_) {
    // Patches on the ground, which from so low look long and thin.
    constexpr double kDipPerCell = 0.0007;
    const NoiseLayer patches{plan_.u() * 15, dip_ * (1 / kDipPerCell), 5 * params.mirage.pools,
                             params.world.seed};
    pools_.emplace(plan_.target, std::vector{patches.octave(0), patches.octave(1)}, plan_.width());
  }
  const double dip = dip_.at(y);
  const double seen_dip = (HotAir::kEyeHeight - air_.trace(dip).height) / HotAir::kBackdrop;
  const double critical = air_.critical_angle();
  add_mirage(plan_.target, static_cast<float>(dip / critical),
             static_cast<float>(dip_.step / critical), pools_->row(y),
             static_cast<float>(0.55 * params.mirage.pools),
             static_cast<float>((seen_dip - dip) / dip_.step), mask, plan_.width(), dy);
}

}  // namespace hazegen

HAZEGEN_EXPORT(add_mirage)
#endif
