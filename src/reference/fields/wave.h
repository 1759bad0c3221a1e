#pragma once

#include "air/tiling.h"
#include "reference/fields/fields.h"

namespace hazegen::reference {

/// The phase of a plane wave, which gains so many radians up and across the turned frame.
inline double wave_phase(const Frame& frame, Vec2 uv, double forward, double across) {
  const auto phase = [&](Vec2 point) {
    const Vec2 upright = unturned(frame, point);
    return upright.y * forward + upright.x * across;
  };
  if (!frame.params.haze.tile) return phase(uv);
  const double centre = phase({0.5, 0.5});
  const WaveTurns asked{(phase({1.5, 0.5}) - centre) / (2 * kPi),
                        (phase({0.5, 1.5}) - centre) / (2 * kPi)};
  const auto [per_u, per_v] = asked.tiled(frame.params);
  return centre + 2 * kPi * (per_u * (uv.x - 0.5) + per_v * (uv.y - 0.5));
}

}  // namespace hazegen::reference
