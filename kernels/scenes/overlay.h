// Titles and logos: keeping one ready from frame to frame, and laying it over a flat picture.
#pragma once

#include "art/overlay.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/latest.h"

namespace hazegen {

using SharedOverlay = std::shared_ptr<const Overlay>;

class OverlayCache {
 public:
  /// The picture as this frame shows it; null for an empty view. It is scaled again only when its
  /// place changes, or the caller does not promise that it is unchanging.
  SharedOverlay place(const FramePlan& plan, const ConstImageView& picture,
                      bool is_in_desert) const;

 private:
  Latest<ConstImageView, Rectangle> visible_;
  Latest<std::pair<ConstImageView, OverlayPlacement>, Overlay> placed_;
};

/// A copy of a picture of the frame's size, with the overlay on top. What that leaves clear keeps
/// its exact samples.
SharedPicture composite(const FramePlan& plan, const Picture& picture, const Overlay& overlay);

}  // namespace hazegen
