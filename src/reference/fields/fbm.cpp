#include "reference/fields/fields.h"
#include "reference/fields/wave.h"
#include "reference/noise.h"

namespace hazegen::reference {

FieldValue fbm_field(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const auto signed_fbm = [&](Vec2 scale, Vec2 drift) {
    const Vec2 point{uv.x * scale.x, uv.y * scale.y};
    const double centred = looped(frame.moment, [&](const auto& position, std::uint32_t seed) {
      const Vec2 ahead{position(frame.travel("fbm-drift").x),
                       position(frame.travel("fbm-drift").y)};
      const Vec2 along = ahead * drift.y;
      const Vec2 aside = Vec2{ahead.y, -ahead.x} * drift.x;
      double sum = 0;
      for (int octave = 0; octave < 4; ++octave) {
        sum += params.haze.tile ? tiled_octave(params, uv, scale, along + aside, octave, seed)
                                : centred_octave(point + along + aside, octave, seed);
      }
      return sum;
    });
    return 2 * (centred + kFbmMean) - 1;
  };
  const auto ripple = [&](double phase, double speed) {
    const Motion turns = frame.motion("wave-speed") * (speed / (2 * kPi));
    return 0.5 + 0.5 * std::sin(phase - 2 * kPi * fract(turns.closed_cycles()));
  };

  const double main = signed_fbm({params.fbm.scale_x, params.fbm.scale_y}, {0.12, 0.25});
  const double cross =
      signed_fbm({params.fbm.cross_scale_x, params.fbm.cross_scale_y}, {-0.08, 0.18});
  const double wave =
      ripple(wave_phase(frame, uv, params.fbm.wave_frequency, 0), 1) *
      ripple(wave_phase(frame, uv, params.fbm.wave_frequency * 35 / 60, 10), 2.5 / 4);
  const Vec2 offset{main + wave * params.fbm.wave,
                    cross * params.fbm.cross / frame.canvas.aspect()};
  return {.offset = turned(params, offset), .crest = wave};
}

}  // namespace hazegen::reference
