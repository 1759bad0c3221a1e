#include "kernels/scenes/clouds.h"

#include "kernels/noise/loop.h"

namespace hazegen {

std::vector<NoiseLayer> cloud_layers(const Moment& moment, Axis x, Axis y, int octaves) {
  const Motion drift = moment.motion("cloud-speed");
  std::vector<NoiseLayer> layers;
  for (int octave = 0; octave < octaves; ++octave) {
    // A bell curve through the correlation of value noise with itself one cell along, 9/52.
    const double cells = drift.per_loop * std::pow(kFbmLacunarity, octave);
    const double correlation = std::exp(-1.75 * cells * cells);
    for (const LoopCopy& copy : correlated_copies(moment, correlation)) {
      layers.push_back(
          NoiseLayer{x + copy.position(drift), y, copy.weight, copy.seed}.octave(octave));
    }
  }
  return layers;
}

}  // namespace hazegen
