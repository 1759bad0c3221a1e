// Where each pixel looks.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// In pixels, with y down.
struct Flow {
  /// A second look, at what the mirage reflects.
  struct Mirror {
    bool is_in_band = false;
    double cover = 0;
    double dy = 0;
    double sigma = 0;
  };

  Vec2 offset;
  double sigma = 0;           ///< Of the round blur.
  double sideways_sigma = 0;  ///< Of a further blur along the row.
  double mask = 0;
  double blur = 0;  ///< How much of the horizontal blur is mixed in.
  double crest = 0;
  double tint = 0;
  Mirror mirror;

  /// The one ray that stands for the pixel in maps. Its sigma is the RMS of the two axes'.
  Flow dominant() const {
    const bool is_mirrored = mirror.cover > 0.5;
    return {
        .offset = {offset.x, is_mirrored ? mirror.dy : offset.y},
        .sigma = std::hypot(is_mirrored ? mirror.sigma : sigma, sideways_sigma * std::sqrt(0.5)),
        .mask = mask};
  }
};

Grid<Flow> trace_flow(const Frame& frame, const ForEachRow& for_each_row);

/// The mask's shape, times the mask image, times the square root of the depth, less the holdout.
double mask_at(const Frame& frame, int x, int y);

/// How much of the background a holdout of this value lets the haze change.
inline double openness(double holdout) { return saturate(1 - holdout / 0.97f); }

Flow::Mirror mirage_at(const Frame& frame, int x, int y, const Flow& haze);

/// The steepest dip at which a ray turns back up, over ground so many kelvins hotter than the air.
double critical_angle(double heat);

}  // namespace hazegen::reference
