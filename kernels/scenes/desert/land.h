// The desert's land as one viewpoint sees it. A still camera paints it once, and a moving one for
// each frame.
#pragma once

#include <vector>

#include "art/desert/reflection.h"
#include "art/overlay.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

struct PaintedLand {
  /// No sky shows below so many rows. Unless that is all of them it is even, since two rows may
  /// share their chroma.
  int sky_rows = 0;
  /// The finished rows below those, in the canvas's format. The others are never touched.
  Picture ground;
  /// The land against the sky: premultiplied 16-bit RGB, and the transparency in place of alpha.
  Picture skyline;
  /// Which of its rows are written. Not bits, since threads write neighbouring rows.
  std::vector<std::uint8_t> has_skyline;
  Picture haze;   ///< The matte for `--mask distance`.
  Picture depth;  ///< Floats, in metres, if it was asked for.

  // These are empty without a mirage. The first two start at the top of its rows.
  Picture backdrop;   ///< The land that it reflects, in the skyline's format.
  Picture open;       ///< Floats: how much of the ground shows past what stands on it.
  Picture bare_haze;  ///< `haze` without those things. Only the mirage's rows are written.
};

/// `overlay` may be null. `strips` is the pool for pictures of the mirage's rows.
extern const Kernel<PaintedLand(const FramePlan& plan, const DesertLayout& layout,
                                const Overlay* overlay, bool with_depth, MirageRows mirage,
                                const PicturePool& strips)>
    paint_land;

}  // namespace hazegen
