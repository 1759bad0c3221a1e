#pragma once

#include <array>

#include "hazegen/moment.h"

namespace hazegen {

/// One plume at one instant. Hot air keeps what it was given at the source, so a plume is described
/// by its source's past. An age is the distance that air would have gone at the source's speed.
struct PlumeState {
  /// What the air of one age was given. Lengths are in widths, but for `y`.
  struct Birth {
    double x;
    double y;  ///< In heights.
    double direction;
    double width;
    double length;
    double spread;
    double drift;  ///< How far the wind has carried it since.
  };

  /// Air slows as it goes, so it reaches the plume's end at an age of this many lengths.
  static constexpr double kLifeInLengths = 2;
  static constexpr int kAges = 33;

  /// At even ages from 0 to `oldest`.
  std::array<Birth, kAges> births{};
  double oldest = 0;
  /// The age of the air that left the source at time 0.
  Motion travel;
  /// The width of the first keyframe, which fixes the billows' wavelengths for the whole clip.
  double first_width = 0;
  double strength = 0;
  double tint = 0;
  double scale = 1;
  double stretch = 1;
};

}  // namespace hazegen
