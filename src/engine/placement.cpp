#include "hazegen/placement.h"

#include "art/desert/layout.h"
#include "hazegen/param_spec.h"

namespace hazegen {

Placement placement_of(const Moment& moment, Size size) {
  const Params& params = moment.params;
  validate(params);
  check_frame_size(size);
  if (!params.source.input.empty() || params.source.scene != Scene::kDesert) {
    return {params.anchor, params.sky.sun_x, params.sky.sun_y};
  }

  const Canvas canvas{size};
  const DesertLayout layout(params, canvas, Viewpoint::of(moment));
  return {.anchor = follow_camera(moment, canvas).params.anchor,
          .sun_x = (layout.camera.column(layout.sun_x / layout.focal) + 0.5) / size.width,
          .sun_y = 1 - (layout.camera.row(layout.sun_y / layout.focal) + 0.5) / size.height,
          .zoom = layout.view.zoom};
}

}  // namespace hazegen
