#include "reference/reference.h"

#include <cstring>

#include "reference/optics.h"
#include "reference/pixels.h"
#include "reference/scenes.h"
#include "reference/seeing/seeing_blur.h"
#include "reference/warp.h"

namespace hazegen::reference {
namespace {

double folded(double coordinate, Edge edge) {
  switch (edge) {
    case Edge::kClamp: break;
    case Edge::kWrap: return fract(coordinate);
    case Edge::kMirror: return std::abs(std::remainder(coordinate, 2.0));
  }
  return saturate(coordinate);
}

/// A continuous scene's colour where the pixel looks.
Rgb hazy(const SceneSpec& scene, const Frame& frame, const Flow& flow, int x, int y) {
  const Params& params = frame.params;
  const auto look = [&](int channel) {
    const auto tap = [&](double aside) {
      const Vec2 offset = flow.offset * dispersed(params, channel) + Vec2{aside, 0};
      const Vec2 uv = frame.uv(x + offset.x, y + offset.y);
      return scene.colour(frame,
                          {folded(uv.x, params.optics.edge), folded(uv.y, params.optics.edge)});
    };
    return blurred(frame, flow.blur, tap(0), tap);
  };
  Rgb colour = params.optics.dispersion > 0 ? Rgb{look(0).r, look(1).g, look(2).b} : look(1);
  if (params.classic.crossfade)
    colour = mix(scene.colour(frame, frame.uv(x, y)), colour, flow.mask);
  return colour + Rgb{0.03, 0.02, 0} * (params.classic.shimmer * flow.mask * flow.crest);
}

void record(const Frame& frame, const SceneSpec& scene, const Flow& flow, int x, int y,
            const MapViews& maps) {
  const auto set = [&](const ImageView& map, int channel, double value) {
    if (map.empty()) return;
    const auto sample = static_cast<float>(value);
    const ImageView::Channel& samples = map.channels[channel];
    std::memcpy(samples.row(y) + x * samples.sample_stride, &sample, sizeof sample);
  };
  const Vec2 seen = frame.uv(x + flow.offset.x, y + flow.offset.y);
  set(maps.flow, 0, flow.offset.x);
  set(maps.flow, 1, flow.offset.y);
  set(maps.st_map, 0, seen.x);
  set(maps.st_map, 1, seen.y);
  set(maps.mask, 0, flow.mask);
  set(maps.blur, 0, flow.sigma);
  if (scene.depth.storage) set(maps.depth, 0, scene.depth.planes[0].row<float>(y)[x]);
}

}  // namespace

void render(const Moment& moment, const Air& air, const Canvas& canvas, const InputPictures& inputs,
            const OutputPictures& outputs, const MapViews& maps, const ForEachRow& for_each_row) {
  InputPictures with_scene = inputs;
  Frame frame{moment, moment.params, air, canvas, with_scene};
  const SceneSpec scene = inputs.image ? SceneSpec{} : scene_of(frame, for_each_row);
  if (scene.haze.storage) with_scene.scene_haze = &scene.haze;
  if (scene.mirage) frame.mirage = &*scene.mirage;
  const auto draw = [&](const Picture& picture, const auto& colour_at) {
    write_colours(Grid<Rgb>::of(canvas.size, for_each_row, colour_at), picture);
  };
  const Grid<Flow> flows = trace_flow(frame, for_each_row);
  const auto tilts = Grid<Flow>::of(canvas.size, for_each_row, [&](int x, int y) {
    const Flow ray = flows.at(x, y).dominant();
    record(frame, scene, ray, x, y, maps);
    return Flow{ray.offset};
  });

  const bool is_one_ray = !air.is_soft(moment.params) && moment.plumes.empty() &&
                          inputs.holdout == nullptr && !air.light_path;
  const bool is_evaluated = inputs.image == nullptr && scene.is_continuous && is_one_ray;
  const Picture clean =
      inputs.image ? *inputs.image : Picture::allocate(canvas.size, canvas.format);
  if (!inputs.image && (!is_evaluated || outputs.clean || outputs.tilt)) {
    draw(clean, [&](int x, int y) { return scene.colour(frame, frame.uv(x, y)); });
  }
  if (outputs.clean) copy_rows(clean, *outputs.clean, 0, canvas.size.height);
  if (is_evaluated) {
    draw(outputs.frame, [&](int x, int y) { return hazy(scene, frame, flows.at(x, y), x, y); });
  } else if (air.light_path) {
    see_through_air(frame, clean, flows, outputs.frame, maps.blur, for_each_row);
  } else {
    warp(frame, clean, flows, outputs.frame, for_each_row);
  }
  if (!outputs.tilt) return;
  Params plain = moment.params;
  plain.optics.dispersion = 0;
  warp({moment, plain, air, canvas, {}}, clean, tilts, *outputs.tilt, for_each_row);
}

}  // namespace hazegen::reference
