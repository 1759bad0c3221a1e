// Composites the desert's art for each pixel. Nothing is baked, no shader takes an early-out, and a
// thing is shaded well past its box, so that a box that cuts it shows as a disagreement.
#include <array>

#include "art/desert/haze_matte.h"
#include "art/desert/reflection.h"
#include "art/desert/thing.h"
#include "art/overlay.h"
#include "reference/flow.h"
#include "reference/pixels.h"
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

/// What stands on the ground, in the frame or in the mirage's backdrop. `things` are the row's.
Layer things_at(const Frame& frame, const Camera& camera, const Land& land,
                const std::vector<Thing>& things, bool is_backdrop, int x, int y) {
  const Overlay* overlay = frame.inputs.overlay;
  Layer layer = empty_layer();
  const auto paint_overlay = [&] {
    const int row = y + (is_backdrop ? reflection_lift_rows(camera, overlay->distance) : 0);
    const auto level = [&](int plane) { return overlay->at(plane, x, row); };
    layer = land.with_overlay(layer, {level(0), level(1), level(2)}, level(3),
                              overlay->halo_at(x, row), overlay->distance, camera.up(row));
    overlay = nullptr;
  };
  for (const Thing& thing : things) {
    if (overlay && thing.distance > overlay->distance) paint_overlay();
    if (!is_near(is_backdrop ? thing.reflection : thing.box, x, y)) continue;
    const double up = camera.up(y) - (is_backdrop ? thing.lift : 0);
    layer = land.with_thing(layer, thing, land.ray(camera.right(x), up));
  }
  if (overlay) paint_overlay();
  return layer;
}

double shade_at(const DesertLayout& layout, const std::vector<Thing>& things, const Ground& ground,
                int x, int y) {
  double shade = 0;
  for (const Thing& thing : things) {
    if (is_near(thing.shadow, x, y))
      shade = max(shade, shadow(layout, thing, ground.row(), layout.camera.right(x)));
  }
  return shade;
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
  const MirageRows rows =
      MirageRows::of(frame.params, size, critical_angle(frame.params.mirage.heat));
  Grid<Rgb> backdrop({size.width, rows.backdrop_end - rows.top});
  const MirageScene mirage =
      rows.empty() ? MirageScene{}
                   : MirageScene{Picture::allocate(backdrop.size(), frame.canvas.format),
                                 Picture::allocate({size.width, rows.end - rows.top}, kGreyFloat),
                                 Picture::allocate(size, kMatteFormat), rows.top};
  for_each_row(size.height, [&](int y) {
    const Ground ground(layout, layout.camera.up(y));
    std::vector<Thing> crossed;
    std::ranges::copy_if(things, std::back_inserter(crossed), [&](const Thing& thing) {
      return is_near(y, thing.box.top, thing.box.bottom) ||
             is_near(y, thing.reflection.top, thing.reflection.bottom) ||
             is_near(y, thing.shadow.top, thing.shadow.bottom);
    });
    for (int x = 0; x < size.width; ++x) {
      const Ray ray = land.ray(layout.camera.right(x), layout.camera.up(y));
      const double shade = shade_at(layout, crossed, ground, x, y);
      const auto over_sky = [&](const Layer& layer) {
        const Rgb sky = layer.transparency > 0 ? sky_at(frame, layout, x, y) : Rgb{};
        return saturate(layer.colour) + sky * layer.transparency;
      };
      const Layer standing = things_at(frame, layout.camera, land, crossed, false, x, y);
      const Layer layer = ground.under(land, standing, ray, shade);
      colours->at(x, y) = over_sky(layer);
      set_level(scene.haze, 0, x, y, layer.haze * kMatteFormat.top_level());
      set_level(scene.depth, 0, x, y, layer.depth);
      if (y < rows.top || y >= rows.end) continue;
      set_level(mirage.open, 0, x, y - rows.top, standing.transparency);
      set_level(mirage.bare_haze, 0, x, y, ground.bare_haze(ray.right) * kMatteFormat.top_level());
      if (y >= rows.backdrop_end) continue;
      const Layer lifted = things_at(frame, layout.camera, land, crossed, true, x, y);
      backdrop.at(x, y - rows.top) = over_sky(ground.under(land, lifted, ray, shade));
    }
  });
  if (rows.empty()) return scene;
  write_colours(backdrop, mirage.backdrop);
  scene.mirage = mirage;
  return scene;
}

}  // namespace
}  // namespace art::desert

SceneSpec desert_scene(const Frame& frame, const ForEachRow& for_each_row) {
  return art::desert::paint_desert(frame, for_each_row);
}

}  // namespace hazegen::reference
