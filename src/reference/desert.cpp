// Composites the desert's art for one pixel: every shader is run, and nothing is baked or culled.
#include "art/desert/layout.h"
#include "reference/scenes.h"
#include "reference/shader.h"

namespace hazegen::reference {
namespace art::desert {

#include "art/desert/desert-inl.h"

namespace {

/// In frame heights from the middle of the horizon.
Vec2 from_horizon(const Frame& frame, Vec2 uv) {
  return {(uv.x - 0.5) * frame.canvas.aspect(), uv.y - frame.params.world.horizon};
}

/// The repeating tile of cirrus, at a whole column.
double cirrus_tile(const Frame& frame, const Layout& layout, double column, double v) {
  const Size size = frame.canvas.size;
  const double u = fract((column + 0.5) / size.width);
  const auto at = [&](double across) {
    return cirrus(layout, from_horizon(frame, {across, v}), 1.0 / size.height);
  };
  return clamp(mix(at(u), at(u - 1), smoothstep(kCirrusFadeStart, 0.5, u - 0.5)), -0.5, 0.5);
}

double drifting_cirrus(const Frame& frame, const Layout& layout, Vec2 uv) {
  const auto drifted = [&](double cells) {
    const double u = uv.x + cells / kCloudFrequencyX / frame.canvas.aspect();
    const double column = u * frame.canvas.size.width - 0.5;
    return mix(cirrus_tile(frame, layout, floor(column), uv.y),
               cirrus_tile(frame, layout, floor(column) + 1, uv.y), fract(column));
  };
  const Motion drift = frame.moment.motion("cloud-speed");
  return looped_drift(frame.moment, drift, cirrus_correlation(drift.per_loop), drifted);
}

Rgb sky_at(const Frame& frame, const Layout& layout, Vec2 uv) {
  const Vec2 p = from_horizon(frame, uv);
  const double noise =
      cloud_noise(frame.moment, {p.x * kCloudFrequencyX, p.y * kCloudFrequencyY}, kCloudOctaves) +
      drifting_cirrus(frame, layout, uv);
  const auto column = static_cast<int>(uv.x * frame.canvas.size.width);
  const auto row = static_cast<int>((1 - uv.y) * frame.canvas.size.height);
  const double grain = dither(row % kDitherSide * kDitherSide + column % kDitherSide);
  return SkyRow(layout, frame.params, p.y).colour(p.x - layout.sun_x * layout.scale, noise) +
         Rgb{grain, grain, grain};
}

Layer land_at(const Layout& layout, Vec2 point) {
  Layer layer = ground(layout, empty_layer(), point, ground_row_at(layout, point.y));
  for (int range = 0; range < std::ssize(kRanges); ++range) {
    for (int pass = 0; pass < kMountainPasses; ++pass) {
      layer = mountains(layout, layer, point, range, pass);
    }
  }
  for (int index = 0; index < kDepthSlices; ++index) {
    const Slice slice{index, dip_of_slice(index)};
    if (const Slice own = dune_slice(slice); has_dunes(layout, own)) {
      layer = dunes(layout, layer, point, own);
    }
    for (const Cactus& plant : layout.cacti) {
      if (plant.slice == index) layer = cactus(layout, layer, point, plant);
    }
    if (has_scrub(layout, slice)) {
      layer = bushes(layout, stones(layout, layer, point, slice), point, slice);
    }
  }
  return layer;
}

Rgb colour_at(const Frame& frame, Vec2 uv) {
  const Layout layout(frame.params, frame.canvas);
  const auto [land, transparency] = land_at(layout, from_horizon(frame, uv) * (1 / layout.scale));
  return Rgb{saturate(land.r), saturate(land.g), saturate(land.b)} +
         sky_at(frame, layout, uv) * transparency;
}

double depth_at(const Frame& frame, Vec2 uv) {
  const Layout layout(frame.params, frame.canvas);
  return land_depth(layout, from_horizon(frame, uv) * (1 / layout.scale));
}

}  // namespace
}  // namespace art::desert

SceneSpec desert_scene() { return {art::desert::colour_at, art::desert::depth_at}; }

}  // namespace hazegen::reference
