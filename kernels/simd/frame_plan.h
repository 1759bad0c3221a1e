#pragma once

#include <cmath>
#include <numbers>

#include "air/air.h"
#include "core/maths.h"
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

/// The points that a stage works out: rows of `width`, at these coordinates.
struct Grid {
  int width = 0;
  Axis u;
  Axis v;

  /// The points from a column on.
  Grid from(int column, int count) const { return {count, {u.at(column), u.step}, v}; }
};

/// Part of a row.
struct Columns {
  int first = 0;
  int count = 0;
};

/// What every stage of one frame is set up from.
struct FramePlan {
  Target target;
  Canvas canvas;
  const Moment& moment;
  const Air& air;
  const Threads& threads;
  const PicturePool& pool;  ///< For pictures that last a frame or so.
  Grid grid{canvas.size.width, u_axis(canvas.size), v_axis(canvas.size)};
  double delay = 0;  ///< Seconds after the moment, within its exposure.

  const Params& params() const { return moment.params; }
  int width() const { return grid.width; }
  Axis u() const { return grid.u; }
  Axis v() const { return grid.v; }

  Motion motion(std::string_view rate) const { return moment.motion(rate).after(delay); }
  Travel travel(std::string_view rate) const {
    const Travel now = moment.travel(rate);
    return {now.x.after(delay), now.y.after(delay)};
  }

  /// The same frame at other points, or a little later.
  FramePlan on(const Grid& points, double seconds_later = 0) const {
    return {target, canvas, moment, air, threads, pool, points, seconds_later};
  }
  /// The same points in the world that the anchor carries.
  FramePlan anchored() const {
    const AnchorParams& anchor = params().anchor;
    return on({width(), (u() + (-0.5 - anchor.x)) * (1 / anchor.scale) + 0.5,
               (v() + (-0.5 - anchor.y)) * (1 / anchor.scale) + 0.5});
  }
};

/// The part of a phase, in turns, that a float can hold without loss.
inline float reduce_turns(double turns) { return static_cast<float>(turns - std::round(turns)); }

}  // namespace hazegen
