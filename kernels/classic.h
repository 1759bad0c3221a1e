// Frames of the classic scene.
#pragma once

#include "kernels/classic_shader.h"
#include "kernels/flow.h"

namespace hazegen {

/// Made once for a clip. Several frames may be drawn at once.
class Classic {
 public:
  explicit Classic(const FramePlan& first);

  /// Draws `outputs.frame`, and `outputs.clean` if there is one.
  void draw(const FramePlan& plan, const FlowInputs& inputs, const FrameOutputs& outputs) const;

 private:
  /// Without `inputs` there is no haze.
  void draw_band(const FramePlan& plan, const ClassicProps& props, const FlowInputs* inputs,
                 Band band, const Picture& picture) const;

  Chart sand_;
  Chart ridge_;
  ClassicProps props_;
  /// Below the horizon nothing moves but the haze, so rows without any are copied from here.
  Picture ground_;
  int first_ground_row_;
};

}  // namespace hazegen
