#include "reference/reference.h"

#include <cstring>

#include "reference/optics.h"
#include "reference/pixels.h"
#include "reference/scenes.h"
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
    const auto tap = [&](Vec2 aside) {
      const Vec2 offset = flow.offset * dispersed(params, channel) + aside;
      const Vec2 uv = frame.uv(x + offset.x, y + offset.y);
      return scene.colour(frame,
                          {folded(uv.x, params.optics.edge), folded(uv.y, params.optics.edge)});
    };
    return blurred(frame, flow.blur, tap({}), tap);
  };
  Rgb colour = params.optics.dispersion > 0 ? Rgb{look(0).r, look(1).g, look(2).b} : look(1);
  if (params.classic.crossfade)
    colour = mix(scene.colour(frame, frame.uv(x, y)), colour, flow.mask);
  return colour + Rgb{0.03, 0.02, 0} * (params.classic.shimmer * flow.mask * flow.crest);
}

void record(const Frame& frame, const Flow& flow, int x, int y, const MapViews& maps) {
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
}

}  // namespace

void render(const Moment& moment, const Canvas& canvas, const InputPictures& inputs,
            const OutputPictures& outputs, const MapViews& maps, const ForEachRow& for_each_row) {
  const Frame frame{moment, moment.params, canvas, inputs};
  const auto for_each_pixel = [&](Size size, const auto& work) {
    for_each_row(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) work(x, y);
    });
  };
  const auto draw = [&](const Picture& picture, const auto& colour_at) {
    Grid<Rgb> colours(canvas.size);
    for_each_pixel(canvas.size, [&](int x, int y) { colours.at(x, y) = colour_at(x, y); });
    write_colours(colours, picture);
  };

  Grid<Flow> flows(canvas.size);
  for_each_pixel(canvas.size, [&](int x, int y) {
    flows.at(x, y) = flow_at(frame, x, y);
    record(frame, flows.at(x, y), x, y, maps);
  });

  const SceneSpec scene = scene_of(moment.params);
  const auto still = [&](int x, int y) { return scene.colour(frame, frame.uv(x, y)); };
  if (!inputs.image && scene.is_continuous) {
    draw(outputs.frame, [&](int x, int y) { return hazy(scene, frame, flows.at(x, y), x, y); });
    if (outputs.clean) draw(*outputs.clean, still);
    return;
  }

  const Picture clean =
      inputs.image ? *inputs.image : Picture::allocate(canvas.size, canvas.format);
  if (!inputs.image) draw(clean, still);
  if (outputs.clean) copy_rows(clean, *outputs.clean, 0, canvas.size.height);
  for (int plane = 0; plane < canvas.format.planes(); ++plane) {
    for_each_pixel(clean.planes[plane].size, [&](int x, int y) {
      set_level(outputs.frame, plane, x, y, warped_level(frame, clean, flows, plane, x, y));
    });
  }
}

}  // namespace hazegen::reference
