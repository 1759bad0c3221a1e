#include "kernels/sampling/seeing/wings.h"

#include "kernels/simd/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/wings.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void enlarge_wings(const Texture& wings, int y, int width, const float* gains, float* wings_row) {
  // A pixel lies a quarter of a texel from the nearest one's centre.
  const float* const nearer = wings.plane.row<float>(y / 2);
  const float* const further = wings.plane.row<float>(y / 2 + (y % 2 == 0 ? -1 : 1));
  Walk walk({-0.25, 0.5});
  for (int x = 0; x < width; x += kLanes) {
    const Float position = walk.next();
    const Lookup texel(to_int(floor(position)), 1);
    const Float light =
        mix(texel.between(nearer, fract(position)), texel.between(further, fract(position)), 0.25f);
    store(light * load(gains + x), wings_row + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

std::vector<WingGaussian> wing_gaussians(const LightPath& path, size_t levels) {
  std::vector<WingGaussian> gaussians;
  for (int level = 1; level < static_cast<int>(levels); ++level) {
    // Halving and doubling again add a pixel² of variance.
    const double sigma = std::hypot(2.0 * level_sigma(level), 1);
    const double energy = path.wing_energy(sigma);
    if (energy > 0) gaussians.push_back({level, sigma, energy});
  }
  return gaussians;
}

Texture spread_wings(const FramePlan& plan, const Pyramid& halved,
                     const std::vector<WingGaussian>& gaussians) {
  const Texture& first = halved.levels().front();
  const int width = first.plane.size.width;
  const auto fill = [&](const Texture& texture, Band band) {
    const PyramidSampler sampler(plan, 2);
    const Row unmoved(width);
    const Row sigmas(width);
    const Row blurred(width);
    const std::array plane{SampledPlane{halved.levels(), blurred}};
    for (int y = band.first; y < band.last; ++y) {
      auto* const sums = texture.plane.row<float>(y);
      std::fill_n(sums, round_up(width, kMaxLanes), 0.0f);
      for (const WingGaussian& gaussian : gaussians) {
        std::fill_n(+sigmas, round_up(width, kMaxLanes), level_sigma(gaussian.level));
        sampler.sample(plane, {y, {0, width}, unmoved}, sigmas, {0});
        add_rows(plan.target, Gain::of(sums), Gain::of(blurred) * gaussian.energy, width, sums);
      }
      extend_sideways(plan.target, texture, y);
    }
  };
  return Texture::make(plan, first.plane.size, TexelType::kFloat, first.edge, 1, fill);
}

}  // namespace hazegen

HAZEGEN_EXPORT(enlarge_wings)
#endif
