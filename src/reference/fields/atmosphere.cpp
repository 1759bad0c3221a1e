#include "reference/fields/atmosphere.h"

#include "reference/fields/fields.h"
#include "reference/noise.h"

namespace hazegen::reference {

Phase phase_on_screen(const Frame& frame, const LightPath::Screen& screen, double shift,
                      const std::vector<LightPath::Octave>& octaves, Vec2 uv, Vec2 in_aperture) {
  const Vec2 pixels{(uv.x - 0.5) * frame.canvas.size.width,
                    (0.5 - uv.y) * frame.canvas.size.height};
  const Motion wind = frame.motion("crosswind");
  const Motion boils = frame.motion("boil-time");
  return looped(frame.moment, [&](const auto& position, std::uint32_t seed) {
    const Vec2 point = pixels * shift + in_aperture - Vec2{position(wind) * screen.per_metre, 0};
    Phase sum;
    for (const auto& [number, cell, amplitude, boil_rate] : octaves) {
      sum = sum + octave_at(point, number, cell, seed ^ screen.salt, position(boils) * boil_rate) *
                      amplitude;
    }
    return sum * screen.gain;
  });
}

FieldValue atmosphere_field(const Frame& frame, Vec2 uv) {
  const LightPath& path = frame.air.light_path.value();
  Vec2 slope;
  for (const LightPath::Screen& screen : path.screens) {
    slope = slope +
            phase_on_screen(frame, screen, screen.tilt_shift, path.tilt_octaves, uv, {}).gradient;
  }
  return {.offset = Vec2{-slope.x, slope.y / frame.canvas.pixel_aspect} *
                    (path.pixels_per_slope / frame.canvas.size.width)};
}

}  // namespace hazegen::reference
