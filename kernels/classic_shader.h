// The classic scene at any point. It has hard edges, so it is evaluated where each pixel looks,
// and not drawn first and then warped. Only its smooth noises come from charts.
#pragma once

#include <array>
#include <span>

#include "kernels/chart.h"
#include "kernels/sampler.h"

namespace hazegen {

struct Cactus {
  float x;
  float base;
  float top;
  float arm_side;  ///< 1 or -1.
};

struct ClassicProps {
  const Chart* clouds = nullptr;  ///< A sum of cloud_layers.
  const Chart* sand = nullptr;    ///< How bright the sand is.
  std::array<Cactus, 3> cacti{};
};

/// The sand's brightness along a chart's row, from its two centred noises.
extern const Kernel<void(const float* grain, const float* dunes, Axis u, int width, float* out)>
    shade_sand;

/// The scene's colours along a probe.
extern const Kernel<void(const FramePlan& plan, const ClassicProps& props, const Probe& probe,
                         std::span<const Row, 3> out)>
    shade_classic;

/// Brightens the crests of the haze's ripple.
extern const Kernel<void(Gain amount, const float* crest, int width, const RgbRow& colours)>
    add_shimmer;

}  // namespace hazegen
