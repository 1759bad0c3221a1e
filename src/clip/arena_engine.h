#pragma once

#include <oneapi/tbb/collaborative_call_once.h>

#include "hazegen/engine.h"

namespace hazegen {

/// An engine that spreads each frame over the calling oneTBB arena.
class ArenaEngine {
 public:
  explicit ArenaEngine(std::string_view target) : engine_(target) {}

  /// As Engine::draw. Frames that come during the first help with it, since it bakes what they all
  /// share.
  void draw(const Moment& moment, const FrameInputs& inputs, const FrameOutputs& outputs) const;

  /// As Engine::motion.
  void motion(const ConstImageView& flow, const ConstImageView& next_flow,
              const ImageView& motion) const;

  std::string target() const { return engine_.target(); }

 private:
  Engine engine_;
  mutable tbb::collaborative_once_flag first_frame_;
};

}  // namespace hazegen
