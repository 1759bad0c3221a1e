#include "kernels/scenes/scene.h"

#include "kernels/sampling/layout.h"
#include "kernels/sampling/warp.h"

namespace hazegen {

SceneKey::SceneKey(const FramePlan& plan)
    : canvas(plan.canvas),
      scene(plan.params().source.scene),
      world(plan.params().world),
      sky(plan.params().sky),
      land(plan.params().land) {}

void BakedScene::draw(const FramePlan& plan, const MaskMattes& mattes,
                      const OutputPictures& outputs, const MapViews& maps,
                      const SharedOverlay& overlay) const {
  const Painting painting = paint(plan, overlay, !maps.depth.empty());
  if (!maps.depth.empty()) {
    copy_band(plan.target, view_of(painting.depth), maps.depth, Band{0, plan.canvas.size.height});
  }
  MaskMattes with_depth = mattes;
  if (!mattes.depth && painting.haze.storage && plan.params().mask.shape == Mask::kDistance) {
    with_depth.depth = &painting.haze;
    with_depth.depth_inverted = false;
    if (painting.bare_haze.storage) with_depth.mirage.depth = &painting.bare_haze;
  }
  if (painting.open.storage) {
    with_depth.mirage.open = &painting.open;
    with_depth.mirage.top = painting.backdrop.top;
  }
  const SharedPicture& clean = painting.picture;
  const SourceOptions options = SourceOptions::of(plan);
  const auto prepare = [&] {
    return std::make_shared<const Source>(plan, options, *clean, mattes.holdout);
  };
  const auto source = mattes.holdout ? prepare() : source_.get({clean, options}, prepare);
  warp(plan, *source, with_depth, outputs, maps, painting.backdrop);
}

Painting BakedScene::flat(const FramePlan& plan, SharedPicture picture,
                          const SharedOverlay& overlay) {
  return {overlay ? composite(plan, *picture, *overlay) : std::move(picture)};
}

std::unique_ptr<BakedScene> bake_scene(const FramePlan& plan) {
  static constexpr std::array kFactories{
#define HAZEGEN_SCENE(enumerator, name, kernel, reference) &(kernel),
#include "hazegen/registry.inc"
  };
  const SceneKey key(plan);
  const Moment keyed{.params = {.world = key.world, .sky = key.sky, .land = key.land}};
  const SceneFactory& bake = *kFactories[static_cast<size_t>(key.scene)];
  return bake(plan.target,
              FramePlan{plan.target, key.canvas, keyed, Air{}, plan.threads, plan.pool});
}

}  // namespace hazegen
