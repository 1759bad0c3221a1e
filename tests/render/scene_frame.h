// Draws a frame with an overlay and the depth, which the other tests have no use for.
#pragma once

#include "tests/render/rendering.h"

namespace hazegen::test {

struct SceneFrame {
  Picture frame;
  Picture clean;
  Picture depth;  ///< Only the desert has one.
};

SceneFrame draw_scene(const Shot& shot, const SharedPicture& overlay, const Engine& engine);
SceneFrame draw_scene(const Shot& shot, const SharedPicture& overlay = nullptr);

/// Whether a pixel of an RGB picture is a green that nothing has unless it is painted so.
bool is_keyed(const Picture& picture, int x, int y);
int count_keyed(const Picture& picture);

}  // namespace hazegen::test
