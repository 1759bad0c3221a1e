#include "reference/flow.h"
#include "reference/pixels.h"
#include "reference/scenes.h"

namespace hazegen::reference {
namespace {

/// A smoothstep of a distance, scaled by `mask-size` and widened by `mask-softness`.
double edge(const Params& params, double from, double to, double distance) {
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2 * std::max(params.mask.softness, 1e-3);
  return smoothstep(middle - half, middle + half, distance / params.mask.size);
}

// Each shape, at a point from which `mask-x` and `mask-y` have been taken.

double full_mask(const Params& /*params*/, Vec2 /*uv*/) { return 1; }

double lower_mask(const Params& params, Vec2 uv) { return edge(params, 0.55, 0.4, uv.y); }

double circle_mask(const Params& params, Vec2 uv) {
  return edge(params, 0.45, 0.3, length(uv - Vec2{0.5, 0.5}));
}

double horizon_mask(const Params& params, Vec2 uv) {
  const double height = uv.y - params.world.horizon;
  return std::pow(edge(params, params.mask.band_above, -0.08, height) *
                      edge(params, -params.mask.band_below, 0.05, height),
                  1.5);
}

double distance_mask(const Params& params, Vec2 uv) {
  const double height = uv.y - params.world.horizon;
  return edge(params, params.mask.band_above, 0, height) *
         edge(params, -params.mask.band_below, 0, height);
}

double mask_shape(const Params& params, Vec2 uv) {
  constexpr std::array kShapes{
#define HAZEGEN_MASK(enumerator, name, kernel, reference) reference,
#include "hazegen/registry.inc"
  };
  return kShapes[static_cast<size_t>(params.mask.shape)](params,
                                                         uv - Vec2{params.mask.x, params.mask.y});
}

}  // namespace

double mask_at(const Frame& frame, int x, int y) {
  constexpr double kWhite = 65535;
  const Params& params = frame.params;
  const InputPictures& inputs = frame.inputs;
  const SceneSpec scene = scene_of(params);
  const double shape = mask_shape(params, frame.uv(x, y));
  double mask = params.mask.invert ? 1 - shape : shape;
  if (mask == 0) return 0;
  if (inputs.mask) mask *= matte_value(*inputs.mask, x, y);
  if (inputs.depth) {
    const double depth = matte_value(*inputs.depth, x, y);
    mask *= std::sqrt(params.mattes.depth_invert ? 1 - depth : depth);
  } else if (params.mask.shape == Mask::kDistance && scene.depth && !inputs.image) {
    mask *= std::sqrt(std::round(scene.depth(frame, frame.uv(x, y)) * kWhite) / kWhite);
  }
  return mask;
}

}  // namespace hazegen::reference
