// Scaffolding until the kernels land: passes an input through, or draws a moving ramp.
#include "render/frame_renderer.h"

#include <cstring>

#include "core/timeline.h"
#include "hazegen/error.h"

namespace hazegen {

std::vector<std::string> available_targets() { return {"scalar"}; }

std::string resolve_target(std::string_view name) {
  if (name != "auto" && name != "reference" && name != "scalar") throw UsageError("--target");
  return name == "auto" ? "scalar" : std::string(name);
}

struct FrameRenderer::State {
  Timeline timeline;
  std::string target;
};

FrameRenderer::FrameRenderer(const Look& look, const Canvas& /*canvas*/, std::string_view target,
                             double loop_period)
    : state_(new State{Timeline(look, loop_period), resolve_target(target)}) {}
FrameRenderer::~FrameRenderer() = default;

void FrameRenderer::render(double time, const FrameInputs& in, const FrameOutputs& out) const {
  for (const Picture* picture : {out.frame, out.clean, out.flow}) {
    if (!picture) continue;
    const int bytes = picture->format.bytes_per_sample();
    for (int i = 0; i < picture->format.planes(); ++i) {
      const Plane& plane = picture->planes[i];
      if (in.picture && picture != out.flow) {
        copy_rows(in.picture->planes[i], plane, bytes, 0, plane.size.height);
        continue;
      }
      for (int y = 0; y < plane.size.height; ++y) {
        const int level = bytes > 1 ? int{bytes == 2} : 64 + (y + int(time * 30) + 20 * i) % 128;
        std::memset(plane.row(y), level, plane.stride);
      }
    }
  }
}

std::string_view FrameRenderer::target() const { return state_->target; }

}  // namespace hazegen
