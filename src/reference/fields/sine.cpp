#include "reference/fields/fields.h"
#include "reference/fields/wave.h"

namespace hazegen::reference {

FieldValue sine_field(const Frame& frame, Vec2 uv) {
  const Params& params = frame.params;
  const double risen = (frame.motion("sine-rise") * (0.5 / kPi)).closed_cycles();
  const double seed_turns = fract(params.world.seed * (std::numbers::phi - 1));
  const double phase =
      wave_phase(frame, uv, params.sine.frequency, 0) + 2 * kPi * (seed_turns - fract(risen));
  return {turned(params, {std::sin(phase), 0})};
}

}  // namespace hazegen::reference
