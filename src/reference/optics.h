// Blur and dispersion, for any source.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// Red (0) is displaced less than the flow says, and blue (2) more.
inline double dispersed(const Params& params, int channel) {
  return 1 + (channel - 1) * params.optics.dispersion;
}

/// Mixes `amount` of the horizontal blur into the sample at the centre. `tap` samples so many of
/// the frame's pixels to the right.
template <class Value, class Tap>
Value blurred(const Frame& frame, double amount, Value centre, const Tap& tap) {
  if (amount == 0) return centre;
  const double radius = frame.params.optics.blur * frame.canvas.size.width;
  const auto count = static_cast<int>(frame.params.optics.blur_taps);
  Value sum{};
  for (int i = 0; i < count; ++i) {
    const double weight = 2 * std::pow(std::sin(kPi * (i + 1) / (count + 1)), 2) / (count + 1);
    sum =
        sum + (2 * i + 1 == count ? centre : tap(mix(-radius, radius, i / (count - 1.0)))) * weight;
  }
  return mix(centre, sum, amount);
}

}  // namespace hazegen::reference
