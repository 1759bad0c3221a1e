#include "reference/sky.h"

#include "reference/noise.h"

namespace hazegen::reference {

Rgb sky_gradient(const Params& params, double height) {
  return mix(params.sky.low, params.sky.high, std::sqrt(height));
}

double cloud_noise(const Moment& moment, Vec2 point, int octaves) {
  const Motion drift = moment.motion("cloud-speed");
  const double t = moment.loop_progress;
  double sum = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto drifted = [&](double cells) {
      return centred_octave(point + Vec2{cells, 0}, octave, moment.params.world.seed);
    };
    double value = drifted(drift.now);
    if (moment.loops) {
      // The noise turns into itself one loop earlier, at a constant variance.
      const double correlation =
          std::exp(-1.75 * std::pow(drift.per_loop * std::pow(2.1, octave), 2));
      value = mix(value, drifted(drift.now - drift.per_loop), t) /
              std::sqrt((1 - t) * (1 - t) + t * t + 2 * t * (1 - t) * correlation);
    }
    sum += value;
  }
  return sum;
}

double cloud(const Params& params, double noise) {
  return smoothstep(0.3, 0.65, noise + kFbmMean + params.weather.cloud_cover - 0.5);
}

Rgb with_cloud(const Params& params, Rgb sky, double amount) {
  return mix(sky, params.weather.cloud_colour, amount * params.weather.cloud_opacity);
}

Rgb with_sun(const Params& params, Rgb sky, Vec2 offset) {
  const double distance = length(offset);
  return sky + params.sky.glow_colour * (params.weather.sun_glow / (distance + 0.06)) +
         params.sky.sun_colour * (params.weather.sun_core / (distance * distance + 0.001));
}

}  // namespace hazegen::reference
