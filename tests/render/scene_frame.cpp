#include "tests/render/scene_frame.h"

#include <algorithm>

#include "core/timeline.h"

namespace hazegen::test {

SceneFrame draw_scene(const Shot& shot, const SharedPicture& overlay, const Engine& engine) {
  const Canvas& canvas = shot.canvas;
  const bool has_depth = !shot.inputs.picture && shot.look.params().source.scene == Scene::kDesert;
  SceneFrame out{Picture::allocate(canvas.size, canvas.format),
                 Picture::allocate(canvas.size, canvas.format),
                 has_depth ? Picture::allocate(canvas.size, kGreyFloat) : Picture{}};
  engine.draw(
      Timeline(shot.look).at(shot.time, shot.loop_period),
      {.image = view_of(shot.inputs.picture),
       .pixel_aspect = canvas.pixel_aspect,
       .overlay = view_of(overlay)},
      {.frame = view_of(out.frame), .clean = view_of(out.clean), .depth = view_of(out.depth)});
  return out;
}

SceneFrame draw_scene(const Shot& shot, const SharedPicture& overlay) {
  return draw_scene(shot, overlay, Engine());
}

bool is_keyed(const Picture& picture, int x, int y) {
  return sample_at(picture, 1, x, y) >
         1.5 * std::max(sample_at(picture, 0, x, y), sample_at(picture, 2, x, y));
}

int count_keyed(const Picture& picture) {
  int count = 0;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) count += is_keyed(picture, x, y) ? 1 : 0;
  }
  return count;
}

}  // namespace hazegen::test
