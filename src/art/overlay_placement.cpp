#include <algorithm>

#include "art/desert/layout.h"
#include "art/overlay.h"

namespace hazegen {

OverlayPlacement::OverlayPlacement(const Moment& moment, const Canvas& canvas, Size picture,
                                   const Rectangle& visible, bool is_in_desert)
    : frame(canvas.size) {
  const OverlayParams& overlay = moment.params.overlay;
  // Lengths are in heights of the frame until the end, with x from its middle and y from its
  // bottom.
  const double fit = std::min(canvas.aspect() / picture.width, 1.0 / picture.height);
  double texel = fit * overlay.size.value_or(1);
  double x = (overlay.x - 0.5) * canvas.aspect();
  double y = overlay.y.value_or(0.5);
  if (is_in_desert) {
    constexpr double kFill = 0.8;
    constexpr double kHaloHeights = 0.006;
    const DesertLayout layout(moment.params, canvas, Viewpoint::of(moment));
    const double horizon = layout.world.horizon;
    const double ground = horizon - kEyeHeight * layout.focal / overlay.distance;
    const double foot = std::max(ground, 0.0);
    if (!overlay.size && !overlay.y && visible.right > 0) {
      texel = std::min({fit, kFill * (1 - foot) / (visible.bottom - visible.top),
                        kFill * canvas.aspect() / (visible.right - visible.left)});
    }
    const double above_foot = texel * (visible.bottom - picture.height / 2.0);
    if (!overlay.y) y = foot + above_foot;

    const double from_middle = std::atan(x / layout.focal);
    const Place way = layout.camera.direction(layout.home.heading + from_middle);
    if (way.z < 0.1) return;
    const double scale = layout.view.zoom * std::cos(from_middle) / way.z;
    // One that is placed below the ground comes forward until it stands on it.
    const double dip = (horizon - y + above_foot) * scale / (layout.view.zoom * layout.focal);
    distance = overlay.distance;
    if (overlay.y && dip * distance > kEyeHeight) distance = kEyeHeight / dip;
    texel *= scale;
    x = layout.view.zoom * layout.focal * way.x / way.z;
    y = 1 - (layout.camera.horizon_row + 0.5) / frame.height + (y - horizon) * scale;
    halo = static_cast<int>(std::ceil(kHaloHeights * layout.view.zoom * frame.height));
  }
  // Rounding must not take a picture that fits the frame off its pixels.
  const auto pixels = [](double at) { return std::round(at * 1024) / 1024; };
  const auto column = [&](double at) { return pixels((0.5 + at / canvas.aspect()) * frame.width); };
  const auto row = [&](double at) { return pixels((1 - at) * frame.height); };
  whole = {column(x - texel * picture.width / 2), row(y + texel * picture.height / 2),
           column(x + texel * picture.width / 2), row(y - texel * picture.height / 2)};
}

}  // namespace hazegen
