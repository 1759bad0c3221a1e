// Scaffolding until the finished desert lands: its sky over flat sand.
#include "reference/scenes.h"
#include "reference/sky.h"

namespace hazegen::reference {

Rgb desert(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  if (uv.y <= params.horizon) return params.sand_colour;
  const double noise = cloud_noise(frame.moment, {uv.x * 3, uv.y * 2});
  return with_cloud(params, sky_gradient(params, uv.y), cloud(params, noise));
}

double desert_depth(const Frame& /*frame*/, Vec2 /*uv*/) { return 1; }

}  // namespace hazegen::reference
