#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame.h"
#include "core/look.h"

namespace hazegen {

/// The instruction sets that this build has and this CPU runs, best first.
std::vector<std::string> available_targets();

/// The target that "auto", "reference" or one of those names stands for. Throws UsageError.
std::string resolve_target(std::string_view name);

/// Draws the frames of one look. A frame is a pure function of its time and its inputs.
class FrameRenderer {
 public:
  /// A `loop_period` of 0 is no loop. Cheap: what is baked waits for the first frame. Throws
  /// UsageError.
  FrameRenderer(const Look& look, const Canvas& canvas, std::string_view target,
                double loop_period = 0);
  ~FrameRenderer();

  /// Spreads the frame over the calling oneTBB arena. Several frames may be in flight at once.
  void render(double time, const FrameInputs& inputs, const FrameOutputs& outputs) const;

  /// The target that runs, as its kernels report it.
  std::string_view target() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hazegen
