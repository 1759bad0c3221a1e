#include "art/desert/layout.h"

#include <algorithm>

namespace hazegen {
namespace {

Terrain pick_terrain(Terrain asked, std::uint32_t seed) {
  // In turn, so that any four seeds in a row show them all.
  constexpr std::array kTerrains{Terrain::kMountains, Terrain::kMesas, Terrain::kDunes,
                                 Terrain::kSaltFlat};
  return asked == Terrain::kAuto ? kTerrains[seed % kTerrains.size()] : asked;
}

/// How far the camera looks to the right of the road, in radians.
double look_aside(const DesertLayout& layout) {
  const double room = std::min(layout.half_width, 0.9);
  return std::atan(layout.dice(146).between(-0.36, 0.36) * room / layout.focal);
}

}  // namespace

DesertLayout::DesertLayout(const Params& params, const Canvas& canvas, const Viewpoint& viewpoint)
    : world(params.world),
      sky(params.sky),
      land(params.land),
      view(viewpoint),
      terrain(pick_terrain(land.terrain, world.seed)),
      focal(focal_length(world)),
      half_width(canvas.aspect() / 2),
      magnification(focal / focal_length({.fov = 12})),
      aspect_scale(std::sqrt(std::clamp(canvas.aspect() * 9 / 16, 0.25, 1.0))),
      route(land.road, dice(46), aspect_scale / std::max(magnification, 0.5), view.lap),
      home(world, canvas, route, look_aside(*this), {}),
      camera(world, canvas, route, look_aside(*this), view),
      dusk(std::clamp(1.2 - 3.5 * (sky.sun_y - world.horizon), 0.0, 1.0)) {
  const double from_middle = std::atan((sky.sun_x - 0.5) * canvas.aspect() / focal);
  sun_azimuth = home.heading + from_middle;
  const Place sun = camera.direction(sun_azimuth);
  const double ahead = std::max(sun.z, 1e-3);
  sun_x = focal * sun.x / ahead;
  sun_y = sun.z > 1e-3 ? (sky.sun_y - world.horizon) * std::cos(from_middle) / ahead : 1e3;

  // A long lens foreshortens the ground, so shadows are longer to keep their shape in the frame.
  const double depth = std::clamp(magnification, 0.4, 2.0);
  constexpr double kSideLight = 0.25;
  const double high = std::max(1 - 1.5 * dusk, 0.0);
  light_azimuth = sun_azimuth + std::copysign(kSideLight * high / depth, from_middle);
  light = camera.direction(light_azimuth);
  shadow_length = (2.3 + 1.3 * dusk) * depth;
}

Moment follow_camera(Moment moment, const Canvas& canvas) {
  const DesertLayout layout(moment.params, canvas, Viewpoint::of(moment));
  AnchorParams& anchor = moment.params.anchor;
  const double zoom = layout.view.zoom;
  anchor = {.x = zoom * (anchor.x - layout.turn() / canvas.aspect()),
            .y = zoom * (anchor.y - layout.focal * std::tan(layout.view.tilt)),
            .scale = zoom * anchor.scale};
  return moment;
}

}  // namespace hazegen
