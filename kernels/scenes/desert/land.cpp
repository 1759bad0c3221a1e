// Runs the land's shaders a row of pixels at a time, each only where its thing may show.
#include "kernels/scenes/desert/land.h"

#include "kernels/sampling/rgb_writer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/desert/land.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/desert/art-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace desert {
namespace {

/// The ground's antialiased edge reaches this many rows from the horizon.
constexpr int kHorizonEdgeRows = 2;

/// What the bands of a frame share.
struct LandView {
  const DesertLayout& layout;
  std::vector<Thing> things;
  const Overlay* overlay;
};

class RowPainter {
 public:
  explicit RowPainter(const LandView& view)
      : land_(view.layout), view_(view), width_(view.layout.camera.size.width) {
    for (int x = 0; x < width_ + kMaxLanes; ++x) rights_[x] = uniform(view.layout.camera.right(x));
  }

  /// Rows come in order. Returns false if the row is all sky.
  bool paint(int y) {
    if (y >= gathered_until_) gather(y);
    const double up = view_.layout.camera.up(y);
    y_ = y;
    up_ = uniform(up);
    for (int x = 0; x < width_; x += kLanes) set(x, empty_layer());

    const Overlay* overlay = view_.overlay && view_.overlay->has_row(y) ? view_.overlay : nullptr;
    bool painted = overlay != nullptr;
    for (const Thing* thing : bodies_) {
      if (y < thing->box.top || y >= thing->box.bottom) continue;
      if (overlay && thing->distance > overlay->distance)
        paint_overlay(*std::exchange(overlay, nullptr));
      paint_thing(*thing);
      painted = true;
    }
    if (overlay) paint_overlay(*overlay);
    if (y < view_.layout.camera.horizon_row - kHorizonEdgeRows) return painted;
    paint_ground(up);
    return true;
  }

  const RgbRow& colours() const { return colours_; }
  const float* transparency() const { return transparency_; }
  const float* haze() const { return haze_; }
  const float* depth() const { return depth_; }

 private:
  /// Lists the few things that the next rows cross.
  void gather(int y) {
    constexpr int kRows = 12;
    gathered_until_ = y + kRows;
    const auto crosses = [&](const Box& box) {
      return !box.empty() && box.top < gathered_until_ && box.bottom > y;
    };
    bodies_.clear();
    shadows_.clear();
    for (const Thing& thing : view_.things) {
      if (crosses(thing.box)) bodies_.push_back(&thing);
      if (crosses(thing.shadow)) shadows_.push_back(&thing);
    }
  }

  HWY_INLINE Layer get(int x) const {
    return {RgbView(colours_).get(x), load(transparency_ + x), load(haze_ + x), load(depth_ + x)};
  }
  HWY_INLINE void set(int x, const Layer& layer) const {
    RgbView(colours_).set(x, layer.colour);
    store(layer.transparency, transparency_ + x);
    store(layer.haze, haze_ + x);
    store(layer.depth, depth_ + x);
  }
  HWY_INLINE Ray ray(int x) const { return land_.ray(load(rights_ + x), up_); }

  HWY_NOINLINE void paint_thing(const Thing& thing) const {
    for (int x = thing.box.left; x < thing.box.right; x += kLanes) {
      if (thing.halo == 0 && all(load(transparency_ + x) <= 0.0f)) continue;
      set(x, land_.with_thing(get(x), thing, ray(x)));
    }
  }

  HWY_NOINLINE void paint_overlay(const Overlay& overlay) const {
    for (int i = 0; i < overlay.pixels.size.width; i += kLanes) {
      const Rgb colour{load(overlay.row(0, y_) + i), load(overlay.row(1, y_) + i),
                       load(overlay.row(2, y_) + i)};
      const int x = overlay.left + i;
      set(x, land_.with_overlay(get(x), colour, load(overlay.row(3, y_) + i),
                                load(overlay.halo_row(y_) + i), uniform(overlay.distance), up_));
    }
  }

  HWY_NOINLINE void paint_ground(double up) const {
    const Ground ground(view_.layout, up);
    for (int x = 0; x < width_; x += kLanes) store(0.0f, shade_ + x);
    for (const Thing* thing : shadows_) {
      if (y_ < thing->shadow.top || y_ >= thing->shadow.bottom) continue;
      for (int x = thing->shadow.left; x < thing->shadow.right; x += kLanes) {
        store(max(load(shade_ + x), shadow(view_.layout, *thing, ground.row(), load(rights_ + x))),
              shade_ + x);
      }
    }
    for (int x = 0; x < width_; x += kLanes)
      set(x, ground.under(land_, get(x), ray(x), load(shade_ + x)));
  }

  Land land_;
  const LandView& view_;
  int width_;
  Row rights_{width_};
  RgbRow colours_{width_};
  Row transparency_{width_};
  Row haze_{width_};
  Row depth_{width_};
  Row shade_{width_};
  std::vector<const Thing*> bodies_;
  std::vector<const Thing*> shadows_;
  int gathered_until_ = 0;
  int y_ = 0;
  float up_ = 0;
};

void keep_row(const float* values, const Plane& plane, int y) {
  auto* const samples = plane.row<std::uint16_t>(y);
  for (int x = 0, width = plane.size.width; x < width; x += kLanes)
    store_unorm(load(values + x), samples + x);
}

void paint_band(Target target, const LandView& view, Band band, PaintedLand& land) {
  RowPainter painter(view);
  RgbWriter writer(target, land.ground);
  for (int y = band.first; y < band.last; ++y) {
    const bool painted = painter.paint(y);
    keep_row(painter.haze(), land.haze.planes[0], y);
    if (land.depth.storage)
      std::copy_n(painter.depth(), land.depth.size.width, land.depth.planes[0].row<float>(y));
    if (y >= land.sky_rows) {
      writer.write(y, painter.colours());
    } else if (painted) {
      land.has_skyline[y] = 1;
      for (int plane = 0; plane < 3; ++plane)
        keep_row(painter.colours().channels[plane], land.skyline.planes[plane], y);
      keep_row(painter.transparency(), land.skyline.planes[3], y);
    }
  }
}

}  // namespace
}  // namespace desert

PaintedLand paint_land(const FramePlan& plan, const DesertLayout& layout, const Overlay* overlay,
                       bool with_depth) {
  const Size size = plan.canvas.size;
  const double last_sky_row =
      std::clamp<double>(layout.camera.horizon_row + desert::kHorizonEdgeRows, 0, size.height);
  const int sky_rows = std::min(round_up(static_cast<int>(last_sky_row) + 1, 2), size.height);
  // The skyline has the frame's size whatever the tilt, so that the pool can reuse it.
  PaintedLand land{
      .sky_rows = sky_rows,
      .ground = plan.pool.acquire(size, plan.canvas.format),
      .skyline = plan.pool.acquire(size, {.model = ColourModel::kRgb, .depth = 16, .alpha = true}),
      .has_skyline = std::vector<std::uint8_t>(sky_rows),
      .haze = plan.pool.acquire(size, kMatteFormat),
      .depth = with_depth ? plan.pool.acquire(size, kGreyFloat) : Picture{}};
  const desert::LandView view{layout, things_in_view(layout), overlay};
  for_each_band(plan.threads, size.height,
                [&](Band band) { desert::paint_band(plan.target, view, band, land); });
  keep_near_things_out_of_mirage(layout.camera, land.haze);
  return land;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(paint_land)
#endif
