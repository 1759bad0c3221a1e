#include "kernels/flow/mask.h"

#include "core/heading.h"
#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/flow/mask.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// A smoothstep whose width `mask-softness` scales about its middle.
class SoftEdge {
 public:
  SoftEdge(double from, double to, const Params& params)
      : middle_(static_cast<float>((from + to) / 2)),
        slope_(static_cast<float>(1 / ((to - from) * std::max(params.mask.softness, 1e-3)))) {}

  HWY_INLINE Float operator()(Float x) const {
    return ease(saturate((x - middle_) * slope_ + 0.5f));
  }

 private:
  float middle_;
  float slope_;
};

// Each shape gives the mask of the row at height `v`. What varies along it goes into `values`.

Gain uniform_row(const Params& params, Float shape) {
  const float inside = hn::GetLane(shape.lanes);
  return {params.mask.invert ? 1 - inside : inside};
}

float above_horizon(const Params& params, double v) {
  return static_cast<float>((v - params.mask.y - params.world.horizon) / params.mask.size);
}

Gain full_row(const FramePlan& plan, double /*v*/, float* /*values*/) {
  return uniform_row(plan.params(), 1.0f);
}

Gain lower_row(const FramePlan& plan, double v, float* /*values*/) {
  const Params& params = plan.params();
  const auto height = static_cast<float>((v - params.mask.y) / params.mask.size);
  return uniform_row(params, SoftEdge(0.55, 0.4, params)(height));
}

Gain horizon_row(const FramePlan& plan, double v, float* /*values*/) {
  const Params& params = plan.params();
  const float height = above_horizon(params, v);
  const Float band = SoftEdge(params.mask.band_above, -0.08, params)(height) *
                     SoftEdge(-params.mask.band_below, 0.05, params)(height);
  return uniform_row(params, band * sqrt(band));
}

Gain distance_row(const FramePlan& plan, double v, float* /*values*/) {
  const Params& params = plan.params();
  const float height = above_horizon(params, v);
  return uniform_row(params, SoftEdge(params.mask.band_above, 0, params)(height) *
                                 SoftEdge(-params.mask.band_below, 0, params)(height));
}

Gain circle_row(const FramePlan& plan, double v, float* values) {
  const Params& params = plan.params();
  const SoftEdge inside(0.45, 0.3, params);
  // The circle is turned as it is shown, and only then are its lengths fractions of the frame's.
  const Heading turn(params.mask.angle);
  const double aspect = plan.canvas.aspect();
  const double per_width = 1 / (params.mask.size * params.mask.stretch);
  const Axis right = plan.u() + (-0.5 - params.mask.x);
  const double up = v - 0.5 - params.mask.y;
  const Axis along_x = right * (turn.x * per_width) + up * turn.y / aspect * per_width;
  const Axis along_y = (right * (-turn.y * aspect) + up * turn.x) * (1 / params.mask.size);
  const bool invert = params.mask.invert;
  const double nearest = std::abs(along_x.first * along_y.step - along_y.first * along_x.step) /
                         std::hypot(along_x.step, along_y.step);
  if (!any(inside(static_cast<float>(nearest)) > 0.0f)) return {invert ? 1.0f : 0.0f};

  for (int x = 0, width = plan.width(); x < width; x += kLanes) {
    const Float shape = inside(length({along(along_x, x), along(along_y, x)}));
    store(invert ? 1.0f - shape : shape, values + x);
  }
  return {1, values};
}

}  // namespace

Gain mask_row(const FramePlan& plan, const MaskMattes& mattes, int y, float* values,
              float* scratch) {
  constexpr std::array kShapes{
#define HAZEGEN_MASK(enumerator, name, kernel, reference) kernel,
#include "hazegen/registry.inc"
  };
  Gain mask = kShapes[static_cast<size_t>(plan.params().mask.shape)](plan, plan.v().at(y), values);
  if (mask.uniform == 0) return mask;

  const auto multiply_by = [&](const Picture* matte, const auto& response) HWY_ATTR {
    if (!matte) return;
    hazegen::load_matte_row(plan.target, *matte, y, scratch);
    const Gain so_far{1, mask.varying};
    for (int x = 0, width = plan.width(); x < width; x += kLanes) {
      store(response(load(scratch + x)) * load(so_far, x), values + x);
    }
    mask.varying = values;
  };
  multiply_by(mattes.image, [](Float level) HWY_ATTR { return level; });
  // The variance of a ray's wander grows in proportion to its length.
  multiply_by(mattes.depth, [inverted = mattes.depth_inverted](Float level)
                                HWY_ATTR { return sqrt(inverted ? 1.0f - level : level); });
  multiply_by(mattes.holdout, [](Float level) HWY_ATTR {
    return max(kSolidHoldout - level, 0.0f) / kSolidHoldout;
  });
  return mask;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(mask_row)
#endif
