#include "reference/sky.h"

#include "reference/noise.h"

namespace hazegen::reference {

Rgb Sky::gradient(double height) const {
  return mix(params_.sky.low, params_.sky.high, std::sqrt(height));
}

double Sky::cloud(double noise) const {
  return smoothstep(0.3, 0.65, noise + kFbmMean + params_.weather.cloud_cover - 0.5);
}

Rgb Sky::with_cloud(Rgb sky, double amount) const {
  return mix(sky, params_.weather.cloud_colour, amount * params_.weather.cloud_opacity);
}

Rgb Sky::with_sun(Rgb sky, Vec2 offset) const {
  const double distance = length(offset);
  return sky + params_.sky.glow_colour * (params_.weather.sun_glow / (distance + 0.06)) +
         params_.sky.sun_colour * (params_.weather.sun_core / (distance * distance + 0.001));
}

double cloud_noise(const Moment& moment, Vec2 point, int octaves) {
  const Motion drift = moment.motion("cloud-speed");
  double sum = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const double correlation =
        std::exp(-1.75 * std::pow(drift.per_loop * std::pow(2.1, octave), 2));
    sum += looped_drift(moment, drift, correlation, [&](double cells) {
      return centred_octave(point + Vec2{cells, 0}, octave, moment.params.world.seed);
    });
  }
  return sum;
}

}  // namespace hazegen::reference
