// Blur and dispersion, for any source.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// Red (0) is displaced less than the flow says, and blue (2) more.
inline double dispersed(const Params& params, int channel) {
  return 1 + (channel - 1) * params.optics.dispersion;
}

/// Mixes `amount` of the blur into the sample at the centre. `tap` samples at an offset in the
/// frame's pixels.
template <class Value, class Tap>
Value blurred(const Frame& frame, double amount, Value centre, const Tap& tap) {
  if (amount == 0) return centre;
  const double radius = frame.params.optics.blur * frame.canvas.size.width;
  const auto count = static_cast<int>(frame.params.optics.blur_taps);
  Value sum{};
  if (frame.params.optics.blur_shape == BlurShape::kRound) {
    sum = centre * 0.25;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * kPi * i / count;
      sum = sum + tap(Vec2{std::cos(angle), std::sin(angle) * frame.canvas.pixel_aspect} * radius) *
                      (0.75 / count);
    }
  } else {
    for (int i = 0; i < count; ++i) {
      const double weight = 2 * std::pow(std::sin(kPi * (i + 1) / (count + 1)), 2) / (count + 1);
      const double offset = mix(-radius, radius, i / (count - 1.0));
      sum = sum + (2 * i + 1 == count ? centre : tap(Vec2{offset, 0})) * weight;
    }
  }
  return mix(centre, sum, amount);
}

}  // namespace hazegen::reference
