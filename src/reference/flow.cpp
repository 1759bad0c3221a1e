#include "reference/flow.h"

#include "reference/layer.h"

namespace hazegen::reference {

Grid<Flow> trace_flow(const Frame& frame, const ForEachRow& for_each_row) {
  const Params& params = frame.params;
  const bool has_plumes = !frame.moment.plumes.empty();
  const bool has_only_plumes = has_plumes && frame.air.field == Haze::kNone;
  const Grid<Rays> fields = trace_layer(frame, frame.air.field, frame.air.field_rays, for_each_row);
  const Grid<Rays> plumes = trace_layer(frame, has_plumes ? Haze::kPlume : Haze::kNone,
                                        frame.air.plume_rays, for_each_row);
  return Grid<Flow>::of(frame.canvas.size, for_each_row, [&](int x, int y) {
    const double mask = mask_at(frame, x, y);
    const Rays& field = fields.at(x, y);
    const Rays& plume = plumes.at(x, y);
    const double softness = mask * (has_only_plumes ? plume : field).softness;
    const double blur =
        params.optics.blur > 0 ? softness * saturate(params.haze.strength / 0.0002) : 0;
    const bool is_round = params.optics.blur_shape == BlurShape::kRound;
    const double round_sigma =
        is_round ? blur * 0.6124 * params.optics.blur * frame.canvas.size.width : 0;
    Flow flow{.offset = (field.mean + plume.mean) * mask,
              .sigma = std::hypot(field.sigma * mask, plume.sigma * mask, round_sigma),
              .sideways_sigma = field.sideways_sigma * mask,
              .mask = has_only_plumes ? softness : mask,
              .blur = is_round ? 0 : blur,
              .crest = field.crest,
              .tint = plume.tint * mask};
    flow.mirror = mirage_at(frame, x, y, flow);
    return flow;
  });
}

}  // namespace hazegen::reference
