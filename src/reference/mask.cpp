#include <complex>

#include "reference/flow.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

/// A smoothstep of a distance, scaled by `mask-size` and widened by `mask-softness`.
double edge(const Params& params, double from, double to, double distance) {
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2 * std::max(params.mask.softness, 1e-3);
  return smoothstep(middle - half, middle + half, distance / params.mask.size);
}

// Each shape, at a point from which `mask-x` and `mask-y` have been taken.

double full_mask(const Frame& /*frame*/, Vec2 /*uv*/) { return 1; }

double lower_mask(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  return edge(params, 0.55, 0.4, uv.y);
}

double circle_mask(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const double aspect = frame.canvas.aspect();
  const std::complex<double> turned = std::complex((uv.x - 0.5) * aspect, uv.y - 0.5) *
                                      std::polar(1.0, -params.mask.angle * kPi / 180);
  return edge(params, 0.45, 0.3,
              length({turned.real() / aspect / params.mask.stretch, turned.imag()}));
}

double horizon_mask(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const double height = uv.y - params.world.horizon;
  return std::pow(edge(params, params.mask.band_above, -0.08, height) *
                      edge(params, -params.mask.band_below, 0.05, height),
                  1.5);
}

double distance_mask(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const double height = uv.y - params.world.horizon;
  return edge(params, params.mask.band_above, 0, height) *
         edge(params, -params.mask.band_below, 0, height);
}

double mask_shape(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  constexpr std::array kShapes{
#define HAZEGEN_MASK(enumerator, name, kernel, reference) reference,
#include "hazegen/registry.inc"
  };
  return kShapes[static_cast<size_t>(params.mask.shape)](frame,
                                                         uv - Vec2{params.mask.x, params.mask.y});
}

}  // namespace

double mask_at(const Frame& frame, int x, int y) {
  const Params& params = frame.params;
  const InputPictures& inputs = frame.inputs;
  const double shape = mask_shape(frame, frame.anchored_uv(x, y));
  double mask = params.mask.invert ? 1 - shape : shape;
  if (mask == 0) return 0;
  if (inputs.holdout) mask *= openness(matte_value(*inputs.holdout, x, y));
  if (inputs.mask) mask *= matte_value(*inputs.mask, x, y);
  if (inputs.depth) {
    const double depth = matte_value(*inputs.depth, x, y);
    mask *= std::sqrt(params.mattes.depth_invert ? 1 - depth : depth);
  } else if (params.mask.shape == Mask::kDistance && inputs.scene_haze) {
    mask *= std::sqrt(matte_value(*inputs.scene_haze, x, y));
  }
  return mask;
}

}  // namespace hazegen::reference
