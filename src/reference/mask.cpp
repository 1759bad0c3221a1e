#include "reference/flow.h"
#include "reference/pixels.h"
#include "reference/scenes.h"

namespace hazegen::reference {
namespace {

double mask_shape(const Params& params, Vec2 uv) {
  const auto edge = [&](double from, double to, double distance) {
    const double middle = (from + to) / 2;
    const double half = (to - from) / 2 * std::max(params.mask_softness, 1e-3);
    return smoothstep(middle - half, middle + half, distance / params.mask_size);
  };
  const Vec2 moved = uv - Vec2{params.mask_x, params.mask_y};
  const double height = moved.y - params.horizon;
  switch (params.mask) {
    case Mask::kNone: break;
    case Mask::kLower: return edge(0.55, 0.4, moved.y);
    case Mask::kCircle: return edge(0.45, 0.3, length(moved - Vec2{0.5, 0.5}));
    case Mask::kHorizon:
      return std::pow(
          edge(params.band_above, -0.08, height) * edge(-params.band_below, 0.05, height), 1.5);
    case Mask::kDistance:
      return edge(params.band_above, 0, height) * edge(-params.band_below, 0, height);
  }
  return 1;
}

}  // namespace

double mask_at(const Frame& frame, int x, int y) {
  constexpr double kWhite = 65535;
  const Params& params = frame.params;
  const FrameInputs& inputs = frame.inputs;
  const double shape = mask_shape(params, frame.uv(x, y));
  double mask = params.mask_invert ? 1 - shape : shape;
  if (mask == 0) return 0;
  if (inputs.mask) mask *= level(*inputs.mask, 0, x, y) / kWhite;
  if (inputs.depth) {
    const double depth = level(*inputs.depth, 0, x, y) / kWhite;
    mask *= std::sqrt(params.depth_invert ? 1 - depth : depth);
  } else if (params.mask == Mask::kDistance && params.scene == Scene::kDesert && !inputs.picture) {
    mask *= std::sqrt(std::round(desert_depth(frame, frame.uv(x, y)) * kWhite) / kWhite);
  }
  return mask;
}

}  // namespace hazegen::reference
