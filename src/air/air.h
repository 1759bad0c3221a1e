// What the kernels and the reference are both given for a frame: which rays to trace, and where the
// eddies and the screens are. These are choices with no formula to check, so they are made once.
#pragma once

#include <optional>
#include <vector>

#include "air/bundle.h"
#include "air/light_path.h"
#include "air/plume_eddies.h"

namespace hazegen {

struct Air {
  /// The field that `haze` names. It is none for `plume`: plumes are a layer of their own.
  Haze field = Haze::kNone;
  Bundle field_rays;
  std::vector<Eddy> eddies;
  Bundle plume_rays;
  /// With `atmosphere`, whose blur follows the warp.
  std::optional<LightPath> light_path;

  /// Whether any pixel may need a round blur.
  bool has_round_blur(const Params& params) const {
    const bool blurs = params.optics.blur > 0 && params.optics.blur_shape == BlurShape::kRound;
    return blurs || params.mirage.heat > 0 || field_rays.round_gain > 0 ||
           plume_rays.round_gain > 0;
  }
  /// Whether any pixel may gather more than one ray.
  bool is_soft(const Params& params) const {
    return has_round_blur(params) || field_rays.sideways_gain > 0;
  }
};

}  // namespace hazegen
