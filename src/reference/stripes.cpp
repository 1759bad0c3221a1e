#include "reference/scenes.h"

namespace hazegen::reference {
namespace {

Rgb stripes(const Frame& frame, Vec2 uv) {
  constexpr double kPairs = 16;
  // Light bars fill the first half of each pair, and their edges are a pixel wide.
  const double pixels_inside = (0.25 - std::abs(std::remainder(uv.x * kPairs - 0.25, 1.0))) /
                               kPairs * frame.canvas.size.width;
  return mix(Rgb{0.09, 0.12, 0.2}, Rgb{0.95, 0.92, 0.85}, saturate(0.5 + pixels_inside));
}

}  // namespace

SceneSpec stripes_scene(const Frame& /*frame*/, const ForEachRow& /*for_each_row*/) {
  return {stripes};
}

}  // namespace hazegen::reference
