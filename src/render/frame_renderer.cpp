#include "render/frame_renderer.h"

#include "core/text.h"
#include "hazegen/error.h"
#include "kernels/classic.h"
#include "kernels/holdout.h"
#include "kernels/painter.h"
#include "kernels/warp.h"
#include "reference/reference.h"
#include "render/latest.h"

namespace hazegen {
namespace {

constexpr std::string_view kReference = "reference";

/// Nothing stands for the reference.
std::optional<Target> find_target(std::string_view name) {
  const std::string wanted = to_lower(name);
  if (wanted == kReference) return {};
  std::string known = "auto, reference";
  for (const Target target : supported_targets()) {
    if (wanted == "auto" || wanted == target_name(target)) return target;
    known += ", " + target_name(target);
  }
  throw UsageError("--target takes one of " + known + " on this CPU, not " + quote(name));
}

std::string name_of(std::optional<Target> target) {
  return target ? target_name(*target) : std::string(kReference);
}

}  // namespace

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const Target target : supported_targets()) names.push_back(target_name(target));
  return names;
}

std::string resolve_target(std::string_view name) { return name_of(find_target(name)); }

struct FrameRenderer::State {
  void render_with_kernels(const Moment& moment, const FrameInputs& inputs,
                           const FrameOutputs& outputs);

  Timeline timeline;
  Canvas canvas;
  std::optional<Target> target;
  std::string name = name_of(target);
  SourceMaker source_maker{timeline.look(), canvas};
  Latest<Classic> classic;
  Latest<Painter> painter;
  Latest<Source> source;
  Latest<Picture> holdout_distance;
};

void FrameRenderer::State::render_with_kernels(const Moment& moment, const FrameInputs& inputs,
                                               const FrameOutputs& outputs) {
  const FramePlan plan{*target, canvas, moment};
  const Params& params = moment.params;
  const auto first_plan = [&] { return FramePlan{*target, canvas, timeline.at(0)}; };

  FlowInputs flow{.mattes = {inputs.mask.get(), inputs.depth.get(), params.depth_invert},
                  .record = outputs.flow};
  SharedPicture distance;
  if (inputs.holdout) {
    distance = holdout_distance.get(inputs.holdout, [&] {
      return std::make_unique<Picture>(
          distance_to_holdout(*inputs.holdout, params.edge == Edge::kWrap));
    });
    flow.holdout_distance = distance.get();
  }

  if (!inputs.picture && params.scene == Scene::kClassic) {
    classic.get(nullptr, [&] { return std::make_unique<Classic>(first_plan()); })
        ->draw(plan, flow, outputs);
    return;
  }

  SharedPicture clean = inputs.picture;
  if (!clean) {
    const auto scene = painter.get(nullptr, [&] {
      return (params.scene == Scene::kDesert ? make_desert : make_stripes)(*target, first_plan());
    });
    clean = scene->paint(plan);
    if (!inputs.depth && params.mask == Mask::kDistance) {
      flow.mattes = {inputs.mask.get(), scene->depth(), false};
    }
  }
  if (outputs.clean) copy_rows(*clean, *outputs.clean, 0, canvas.size.height);
  const auto textures =
      source.get(clean, [&] { return std::make_unique<Source>(source_maker.make(clean)); });
  warp(plan, *textures, flow, *outputs.frame);
}

FrameRenderer::FrameRenderer(const Look& look, const Canvas& canvas, std::string_view target,
                             double loop_period)
    : state_(new State{Timeline(look, loop_period), canvas, find_target(target)}) {
  look.validate();
}

FrameRenderer::~FrameRenderer() = default;

void FrameRenderer::render(double time, const FrameInputs& inputs,
                           const FrameOutputs& outputs) const {
  const Moment moment = state_->timeline.at(time);
  if (state_->target) return state_->render_with_kernels(moment, inputs, outputs);

  reference::render(moment, state_->canvas, inputs, outputs, [](int rows, const auto& draw_row) {
    for_each_band(rows, [&](Band band) {
      for (int y = band.first; y < band.last; ++y) draw_row(y);
    });
  });
}

std::string_view FrameRenderer::target() const { return state_->name; }

}  // namespace hazegen
