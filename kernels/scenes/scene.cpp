#include "kernels/scenes/scene.h"

#include "kernels/sampling/warp.h"

namespace hazegen {

SceneKey::SceneKey(const FramePlan& plan)
    : canvas(plan.canvas),
      scene(plan.params().source.scene),
      world(plan.params().world),
      sky(plan.params().sky),
      land(plan.params().land) {}

void PaintedScene::draw(const FramePlan& plan, const FlowInputs& inputs,
                        const OutputPictures& outputs) const {
  FlowInputs flow = inputs;
  if (!flow.mattes.depth && plan.params().mask.shape == Mask::kDistance) {
    flow.mattes = {flow.mattes.image, depth(), false};
  }
  const SharedPicture clean = paint(plan);
  const SourceOptions options(plan);
  const auto source = source_.get({clean, options},
                                  [&] { return std::make_unique<Source>(plan, options, *clean); });
  warp(plan, *source, flow, outputs);
}

std::unique_ptr<BakedScene> bake_scene(const FramePlan& plan) {
  static constexpr std::array kFactories{
#define HAZEGEN_SCENE(enumerator, name, kernel, reference) &kernel,
#include "hazegen/registry.inc"
  };
  const SceneKey key(plan);
  const Moment keyed{.params = {.world = key.world, .sky = key.sky, .land = key.land}};
  const SceneFactory& bake = *kFactories[static_cast<size_t>(key.scene)];
  return bake(plan.target, FramePlan{plan.target, key.canvas, keyed, plan.threads, plan.pool});
}

}  // namespace hazegen
