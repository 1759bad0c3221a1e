// One instant of a look: what the engine draws.
#pragma once

#include <cmath>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "hazegen/error.h"
#include "hazegen/params.h"

namespace hazegen {

/// How far something has moved. Without a loop, `per_loop` and `progress` are 0.
struct HAZEGEN_API Motion {
  double now = 0;
  double per_loop = 0;  ///< How far it moves in one whole loop.
  double progress = 0;  ///< The part of the loop that has passed, from 0 up to 1.
  double per_second = 0;

  Motion operator*(double factor) const {
    return {now * factor, per_loop * factor, progress, per_second * factor};
  }
  /// Where it is a moment later, at its present speed.
  Motion after(double seconds) const {
    return {now + per_second * seconds, per_loop, progress, per_second};
  }

  /// The whole number of units that it moves in a loop.
  double whole_per_loop() const { return std::round(per_loop); }
  /// The position once the speed is nudged to move that whole number.
  double closed() const { return now + (whole_per_loop() - per_loop) * progress; }
  /// The same for a count of cycles, which never rounds a slow one down to a standstill.
  double closed_cycles() const;
};

/// A motion along `direction`, split into right and up.
struct Travel {
  Motion x;
  Motion y;
};

struct PlumeState;

/// Settings::at makes one, by evaluating keyframes and integrating speeds. It is plain data: a host
/// may change any value but a plume's before it draws.
struct HAZEGEN_API Moment {
  Params params;
  bool loops = false;
  double loop_progress = 0;
  /// The integral over time of each rate, and of each period's reciprocal, by the parameter's name.
  /// That of `speed` is the clock: seconds at speed 1.
  std::vector<std::pair<std::string_view, Motion>> motions;

  /// The same along the direction, if that has keyframes: a turn bends the path from then on.
  std::vector<std::pair<std::string_view, Travel>> travels;
  /// For hazegen's own use: each plume with its past, which `params.plume` alone does not give.
  std::vector<std::shared_ptr<const PlumeState>> plumes;

  /// These two throw UsageError if there is no rate of this name.
  Motion motion(std::string_view rate) const;
  Travel travel(std::string_view rate) const;
};

}  // namespace hazegen
