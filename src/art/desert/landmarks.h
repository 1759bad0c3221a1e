#pragma once

#include "art/desert/thing.h"

namespace hazegen {

/// The large plant that grows in this land.
Kind tree_of(const DesertLayout& layout);

/// The few large plants that are placed to compose the home view, in any shape of frame.
class Landmarks {
 public:
  explicit Landmarks(const DesertLayout& layout);

  /// In a loop they repeat with each lap.
  const std::vector<Specimen>& plants() const { return plants_; }
  /// Whether one stands within so many metres of a place.
  bool are_near(Place place, double radius) const;
  /// Whether a place is in the foreground of the home view, where no other tree may stand.
  bool is_in_foreground(Place place) const;

 private:
  const DesertLayout& layout_;
  double foreground_ = 0;  ///< In metres.
  std::vector<Specimen> plants_;
};

}  // namespace hazegen
