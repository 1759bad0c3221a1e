// Composites the desert's art for each pixel. Nothing is baked, no shader takes an early-out, and a
// thing is shaded well past its box, so that a box that cuts it shows as a disagreement.
#include <array>

#include "art/desert/haze_matte.h"
#include "art/desert/thing.h"
#include "art/overlay.h"
#include "reference/scenes.h"
#include "reference/shader.h"

namespace hazegen::reference {
namespace art::desert {

#include "art/desert/desert-inl.h"

namespace {

bool is_near(int at, int first, int last) {
  const int margin = 2 + (last - first) / 4;
  return first < last && at >= first - margin && at < last + margin;
}

bool is_near(const Box& box, int x, int y) {
  return is_near(x, box.left, box.right) && is_near(y, box.top, box.bottom);
}

/// `things` and `ground` are those of the row.
Layer land_at(const Frame& frame, const DesertLayout& layout, const Land& land,
              const std::vector<Thing>& things, const Ground& ground, int x, int y) {
  const Ray ray = land.ray(layout.camera.right(x), layout.camera.up(y));
  const Overlay* overlay = frame.inputs.overlay;
  Layer layer = empty_layer();
  const auto paint_overlay = [&] {
    const auto level = [&](int plane) { return overlay->at(plane, x, y); };
    layer = land.with_overlay(layer, {level(0), level(1), level(2)}, level(3),
                              overlay->halo_at(x, y), overlay->distance, ray.up);
    overlay = nullptr;
  };
  double shade = 0;
  for (const Thing& thing : things) {
    if (overlay && thing.distance > overlay->distance) paint_overlay();
    if (is_near(thing.box, x, y)) layer = land.with_thing(layer, thing, ray);
    if (is_near(thing.shadow, x, y))
      shade = max(shade, shadow(layout, thing, ground.row(), ray.right));
  }
  if (overlay) paint_overlay();
  return ground.under(land, layer, ray, shade);
}

Rgb sky_at(const Frame& frame, const DesertLayout& layout, int x, int y) {
  const Camera& camera = layout.camera;
  const double right = camera.right(x) * layout.focal;
  const Vec2 p{right + layout.turn(), camera.up(y) * layout.focal};
  // The cirrus is a picture with a texel for each pixel, which is scrolled with a linear filter.
  const double pixel = camera.pixel * layout.focal;
  const double texel = pixel * camera.pixel_aspect;
  const auto drifted = [&](double cells) {
    const double column = (p.x + cells / kCloudFrequencyX) / texel;
    const auto at = [&](double whole) {
      return cirrus({std::remainder(whole * texel, kCirrusPeriod), p.y}, pixel,
                    layout.salt(kCirrusSalt));
    };
    return mix(at(floor(column)), at(floor(column) + 1), fract(column));
  };
  const Motion drift = frame.moment.motion("cloud-speed");
  const double noise =
      cloud_noise(frame.moment, {p.x * kCloudFrequencyX, p.y * kCloudFrequencyY}, kCloudOctaves) +
      looped_drift(frame.moment, drift, cirrus_correlation(drift.per_loop), drifted);
  const double grain = dither(y % kDitherSide * kDitherSide + x % kDitherSide);
  return SkyRow(layout, frame.params, p.y).colour(right - layout.sun_x, noise) +
         Rgb{grain, grain, grain};
}

SceneSpec paint_desert(const Frame& frame, const ForEachRow& for_each_row) {
  const Size size = frame.canvas.size;
  const DesertLayout layout(frame.params, frame.canvas, Viewpoint::of(frame.moment));
  const Land land(layout);
  const std::vector<Thing> things = things_in_view(layout);
  const auto colours = std::make_shared<Grid<Rgb>>(size);
  SceneSpec scene{.colour =
                      [colours](const Frame& shown, Vec2 uv) {
                        const auto [x, y] = pixel_at(shown, uv);
                        return colours->at(x, y);
                      },
                  .haze = Picture::allocate(size, kMatteFormat),
                  .depth = Picture::allocate(size, kGreyFloat)};
  for_each_row(size.height, [&](int y) {
    const Ground ground(layout, layout.camera.up(y));
    std::vector<Thing> crossed;
    std::ranges::copy_if(things, std::back_inserter(crossed), [&](const Thing& thing) {
      return is_near(y, thing.box.top, thing.box.bottom) ||
             is_near(y, thing.shadow.top, thing.shadow.bottom);
    });
    for (int x = 0; x < size.width; ++x) {
      const Layer layer = land_at(frame, layout, land, crossed, ground, x, y);
      const auto [r, g, b] = layer.colour;
      const Rgb sky = layer.transparency > 0 ? sky_at(frame, layout, x, y) : Rgb{};
      colours->at(x, y) = Rgb{saturate(r), saturate(g), saturate(b)} + sky * layer.transparency;
      scene.haze.planes[0].row<std::uint16_t>(y)[x] =
          static_cast<std::uint16_t>(std::lround(layer.haze * kMatteFormat.top_level()));
      scene.depth.planes[0].row<float>(y)[x] = static_cast<float>(layer.depth);
    }
  });
  keep_near_things_out_of_mirage(layout.camera, scene.haze);
  return scene;
}

}  // namespace
}  // namespace art::desert

SceneSpec desert_scene(const Frame& frame, const ForEachRow& for_each_row) {
  return art::desert::paint_desert(frame, for_each_row);
}

}  // namespace hazegen::reference
