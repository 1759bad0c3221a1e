#include "reference/scenes.h"

#include "art/overlay.h"

namespace hazegen::reference {

std::pair<int, int> pixel_at(const Frame& frame, Vec2 uv) {
  const Size size = frame.canvas.size;
  return {static_cast<int>(uv.x * size.width), static_cast<int>((1 - uv.y) * size.height)};
}

SceneSpec scene_of(const Frame& frame, const ForEachRow& for_each_row) {
  constexpr std::array kScenes{
#define HAZEGEN_SCENE(enumerator, name, kernel, reference) reference,
#include "hazegen/registry.inc"
  };
  SceneSpec scene = kScenes[static_cast<size_t>(frame.params.source.scene)](frame, for_each_row);
  if (!frame.inputs.overlay || scene.depth.storage) return scene;

  // A flat scene is all behind the overlay.
  return {[behind = scene.colour](const Frame& shown, Vec2 uv) {
    const Overlay& overlay = *shown.inputs.overlay;
    const std::pair<int, int> pixel = pixel_at(shown, uv);
    const auto level = [&](int plane) { return overlay.at(plane, pixel.first, pixel.second); };
    return Rgb{level(0), level(1), level(2)} + saturate(behind(shown, uv)) * (1 - level(3));
  }};
}

}  // namespace hazegen::reference
