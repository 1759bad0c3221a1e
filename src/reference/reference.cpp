#include "reference/reference.h"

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

/// The classic scene is evaluated where the pixel looks, and not sampled from a picture.
Rgb hazy_classic(const Frame& frame, const Flow& flow, int x, int y) {
  const Params& params = frame.params;
  const auto look = [&](int channel) {
    const auto tap = [&](Vec2 aside) {
      const Vec2 offset = flow.offset * dispersed(params, channel) + aside;
      const Vec2 uv = frame.uv(x + offset.x, y + offset.y);
      return classic(frame, {folded(uv.x, params.edge), folded(uv.y, params.edge)});
    };
    return blurred(frame, flow.blur, tap({}), tap);
  };
  Rgb colour = params.dispersion > 0 ? Rgb{look(0).r, look(1).g, look(2).b} : look(1);
  if (params.crossfade) colour = mix(classic(frame, frame.uv(x, y)), colour, flow.mask);
  return colour + Rgb{0.03, 0.02, 0} * (params.shimmer * flow.mask * flow.crest);
}

}  // namespace

void render(const Moment& moment, const Canvas& canvas, const FrameInputs& inputs,
            const FrameOutputs& outputs, const ForEachRow& for_each_row) {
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
    const Flow& flow = flows.at(x, y) = flow_at(frame, x, y);
    if (!outputs.flow) return;
    outputs.flow->planes[0].row<float>(y)[x] = static_cast<float>(flow.offset.x);
    outputs.flow->planes[1].row<float>(y)[x] = static_cast<float>(flow.offset.y);
    outputs.flow->planes[2].row<float>(y)[x] = static_cast<float>(flow.mask);
  });

  const Scene scene = moment.params.scene;
  if (!inputs.picture && scene == Scene::kClassic) {
    draw(*outputs.frame, [&](int x, int y) { return hazy_classic(frame, flows.at(x, y), x, y); });
    if (outputs.clean)
      draw(*outputs.clean, [&](int x, int y) { return classic(frame, frame.uv(x, y)); });
    return;
  }

  const Picture clean =
      inputs.picture ? *inputs.picture : Picture::allocate(canvas.size, canvas.format);
  if (!inputs.picture) {
    const auto paint = scene == Scene::kDesert ? desert : stripes;
    draw(clean, [&](int x, int y) { return paint(frame, frame.uv(x, y)); });
  }
  if (outputs.clean) copy_rows(clean, *outputs.clean, 0, canvas.size.height);
  for (int plane = 0; plane < canvas.format.planes(); ++plane) {
    for_each_pixel(clean.planes[plane].size, [&](int x, int y) {
      set_level(*outputs.frame, plane, x, y, warped_level(frame, clean, flows, plane, x, y));
    });
  }
}

}  // namespace hazegen::reference
