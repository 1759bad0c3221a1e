// What follows from a finished flow: its inverse, where that is valid, motion, and moved points.
#pragma once

#include <optional>
#include <span>

#include "hazegen/engine.h"
#include "kernels/simd/target.h"
#include "picture/picture.h"
#include "reference/maths.h"

namespace hazegen {

/// The host's threads, as the reference takes them.
reference::ForEachRow rows_on(const Threads& threads);

/// The views that it is given have been checked.
struct FlowSolver {
  /// `flow` is from acquire_flow. Fills the outputs' flow, inverse flow and valid.
  void invert(const Picture& flow, const FrameOutputs& outputs) const;
  void motion(const ConstImageView& flow, const ConstImageView& next, const ImageView& out) const;
  void carry(const ConstImageView& flow, std::span<Keypoint> points) const;

  std::optional<Target> target;  ///< Nothing stands for the reference.
  const Threads& threads;
  const PicturePool& pool;

 private:
  Picture padded(const ConstImageView& flow) const;
  void copy(const ConstImageView& from, const ImageView& to) const;
};

}  // namespace hazegen
