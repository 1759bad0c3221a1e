#include "kernels/mask.h"

#include "kernels/pixels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mask.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// A smoothstep whose width `mask-softness` scales about its middle.
class SoftEdge {
 public:
  SoftEdge(double from, double to, const Params& params)
      : middle_(static_cast<float>((from + to) / 2)),
        slope_(static_cast<float>(1 / ((to - from) * std::max(params.mask_softness, 1e-3)))) {}

  HWY_INLINE Float operator()(Float x) const {
    return ease(saturate((x - middle_) * slope_ + 0.5f));
  }

 private:
  float middle_;
  float slope_;
};

/// The shapes that depend on the height alone.
float row_shape(const Params& params, double v) {
  const double moved = v - params.mask_y;
  const Float above_horizon = static_cast<float>((moved - params.horizon) / params.mask_size);
  Float shape = 1.0f;
  if (params.mask == Mask::kLower) {
    shape = SoftEdge(0.55, 0.4, params)(static_cast<float>(moved / params.mask_size));
  } else if (params.mask == Mask::kHorizon) {
    const Float band = SoftEdge(params.band_above, -0.08, params)(above_horizon) *
                       SoftEdge(-params.band_below, 0.05, params)(above_horizon);
    shape = band * sqrt(band);
  } else if (params.mask == Mask::kDistance) {
    shape = SoftEdge(params.band_above, 0, params)(above_horizon) *
            SoftEdge(-params.band_below, 0, params)(above_horizon);
  }
  const float inside = hn::GetLane(shape.lanes);
  return params.mask_invert ? 1 - inside : inside;
}

Gain circle(const FramePlan& plan, double v, float* values) {
  const Params& params = plan.params();
  const SoftEdge inside(0.45, 0.3, params);
  const Axis across = (plan.u() + (-0.5 - params.mask_x)) * (1 / params.mask_size);
  const Float up = static_cast<float>((v - 0.5 - params.mask_y) / params.mask_size);
  const bool invert = params.mask_invert;
  if (!any(inside(abs(up)) > 0.0f)) return {invert ? 1.0f : 0.0f};
  for (int x = 0, width = plan.width(); x < width; x += kLanes) {
    const Float shape = inside(length({along(across, x), up}));
    store(invert ? 1.0f - shape : shape, values + x);
  }
  return {1, values};
}

}  // namespace

Gain mask_row(const FramePlan& plan, const MaskMattes& mattes, int y, float* values,
              float* scratch) {
  const double v = plan.v().at(y);
  Gain mask = plan.params().mask == Mask::kCircle ? circle(plan, v, values)
                                                  : Gain{row_shape(plan.params(), v)};
  if (mask.uniform == 0) return mask;

  const auto multiply_by = [&](const Picture* matte, const auto& response) HWY_ATTR {
    if (!matte) return;
    hazegen::load_row(plan.target, matte->planes[0], y, kMatteFormat.depth, scratch);
    const Gain so_far{1, mask.varying};
    for (int x = 0, width = plan.width(); x < width; x += kLanes) {
      store(response(load(scratch + x)) * load(so_far, x), values + x);
    }
    mask.varying = values;
  };
  constexpr float kWhite = 65535;
  multiply_by(mattes.image, [](Float level) HWY_ATTR { return level * (1 / kWhite); });
  // The variance of a ray's wander grows in proportion to its length.
  multiply_by(mattes.depth, [inverted = mattes.depth_inverted](Float level) HWY_ATTR {
    return sqrt((inverted ? kWhite - level : level) * (1 / kWhite));
  });
  return mask;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(mask_row)
#endif
