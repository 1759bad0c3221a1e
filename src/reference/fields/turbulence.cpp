#include "air/eddy_layout.h"
#include "reference/fields/fields.h"
#include "reference/noise.h"
#include "reference/phase.h"

namespace hazegen::reference {

FieldValue turbulence_field(const Frame& frame, Vec2 uv) {
  const TurbulenceParams& air = frame.params.turbulence;
  const EddyLayout layout(frame.params, frame.canvas);
  Kolmogorov screen(layout.inner_scale, layout.outer_scale, layout.pixel,
                    frame.params.anchor.scale);
  screen.repeat(layout.period, layout.period_cell);

  // The screen's axes in the frame: the Cholesky factor of the metric in which eddies are round.
  const Vec2 ahead = turned(frame.params, {0, 1});
  const double flat = 1 / (air.stretch * air.stretch);
  const double xx = ahead.y * ahead.y + flat * ahead.x * ahead.x;
  const Vec2 first = Vec2{xx, (flat - 1) * ahead.x * ahead.y} * (1 / std::sqrt(xx));
  const Vec2 second{0, std::sqrt(flat / xx)};
  const Shear axes = frame.params.haze.tile ? layout.to_lattice : Shear{first.x, first.y, second.y};

  const Travel rise = frame.travel("rise");
  const Travel wind = frame.travel("wind");
  const Phase phase = looped(frame.moment, [&](const auto& position, std::uint32_t seed) {
    const Vec2 p = Vec2{uv.x, uv.y / frame.canvas.aspect()} -
                   Vec2{position(rise.x) + position(wind.y), position(rise.y) - position(wind.x)};
    return screen.at({axes.a * p.x + axes.b * p.y, axes.c * p.y}, seed,
                     position(frame.motion("boil-time")));
  });
  return {
      .offset = (first * phase.gradient.x + second * phase.gradient.y) * std::sqrt(2 / (1 + flat)),
      .softness = smoothstep(-1, 1.5, phase.value)};
}

}  // namespace hazegen::reference
