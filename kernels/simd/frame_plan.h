#pragma once

#include <cmath>
#include <numbers>

#include "hazegen/moment.h"
#include "kernels/simd/bands.h"
#include "kernels/simd/target.h"
#include "picture/frame.h"

namespace hazegen {

/// A coordinate that changes evenly from one column, or one row, to the next.
struct Axis {
  double first = 0;
  double step = 0;

  double at(int index) const { return first + index * step; }
  Axis operator*(double factor) const { return {first * factor, step * factor}; }
  Axis operator+(double offset) const { return {first + offset, step}; }
};

/// From 0 at the left edge to 1 at the right, at the centres of the columns.
inline Axis u_axis(Size size) { return {0.5 / size.width, 1.0 / size.width}; }
/// From 1 at the top edge to 0 at the bottom, at the centres of the rows.
inline Axis v_axis(Size size) { return {1 - 0.5 / size.height, -1.0 / size.height}; }

/// What every stage of one frame is set up from.
struct FramePlan {
  Target target;
  Canvas canvas;
  const Moment& moment;
  const Threads& threads;
  const PicturePool& pool;  ///< For pictures that last a frame or so.

  const Params& params() const { return moment.params; }
  int width() const { return canvas.size.width; }
  Axis u() const { return u_axis(canvas.size); }
  Axis v() const { return v_axis(canvas.size); }
};

inline constexpr double kTau = 2 * std::numbers::pi;

/// The part of a phase, in turns, that a float can hold without loss.
inline float reduce_turns(double turns) { return static_cast<float>(turns - std::round(turns)); }

}  // namespace hazegen
