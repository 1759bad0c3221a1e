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
  MirageRows mirage;
};

/// The standard library is compiled for no target, so it cannot inline Ground's constructor.
struct RowGround : Ground {
  HWY_NOINLINE RowGround(const DesertLayout& layout, double up) : Ground(layout, up) {}
};

class RowPainter {
 public:
  explicit RowPainter(const LandView& view)
      : land_(view.layout),
        view_(view),
        width_(view.layout.camera.size.width),
        overlay_lift_(
            view.overlay ? reflection_lift_rows(view.layout.camera, view.overlay->distance) : 0) {
    for (int x = 0; x < width_ + kMaxLanes; ++x) rights_[x] = uniform(view.layout.camera.right(x));
  }

  /// Starts a row. Rows come in order. Returns false if nothing stands in it.
  bool paint_things(int y) {
    if (y >= gathered_until_) gather(y);
    y_ = y;
    up_ = uniform(view_.layout.camera.up(y));
    ground_.reset();
    for (int x = 0; x < width_; x += kLanes) set(x, empty_layer());
    return paint_in_order(false, [&] {
      if (view_.mirage.reflects(y, y + 1))
        std::copy_n(transparency(), width_, static_cast<float*>(before_skyline_));
    });
  }

  /// Finishes it. Returns false if it is above the ground.
  bool paint_ground() {
    const Camera& camera = view_.layout.camera;
    if (y_ < camera.horizon_row - kHorizonEdgeRows) return false;
    paint_shadows(ground_.emplace(view_.layout, camera.up(y_)));
    paint_under(*ground_);
    return true;
  }

  /// Turns a finished row into the backdrop's. The skyline and the ground are painted again only
  /// behind other things: the other pixels are opaque meanwhile, so that the shaders skip them.
  void repaint_as_backdrop() {
    for (int x = 0; x < width_; x += kLanes) {
      RgbView(finished_).set(x, RgbView(colours_).get(x));
      store(load(transparency_ + x), finished_transparency_ + x);
      set(x, empty_layer());
    }
    // An overlay may be behind the skyline.
    const float clear = has_overlay_row(0) || has_overlay_row(overlay_lift_) ? 2 : 1;
    paint_in_order(true, [&]() HWY_ATTR {
      for (int x = 0; x < width_; x += kLanes) {
        Layer layer = get(x);
        const Float same = step(clear, min(layer.transparency, load(before_skyline_ + x)));
        layer.colour = layer.colour + RgbView(finished_).get(x) * same;
        layer.transparency = layer.transparency - same;
        set(x, layer);
        store(load(finished_transparency_ + x) * same, finished_transparency_ + x);
      }
    });
    if (ground_) paint_under(*ground_);
    for (int x = 0; x < width_; x += kLanes)
      store(load(transparency_ + x) + load(finished_transparency_ + x), transparency_ + x);
  }

  /// Replaces haze() with that of the ground alone.
  HWY_NOINLINE void paint_bare_haze() const {
    for (int x = 0; x < width_; x += kLanes)
      store(ground_ ? ground_->bare_haze(load(rights_ + x)) : Float(1.0f), haze_ + x);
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
      if (crosses(thing.box) || (y < view_.mirage.backdrop_end && crosses(thing.reflection)))
        bodies_.push_back(&thing);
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

  bool has_row(const Box& box) const { return y_ >= box.top && y_ < box.bottom; }
  bool has_overlay_row(int lift) const {
    return view_.overlay != nullptr && view_.overlay->has_row(y_ + lift);
  }

  /// Paints the things and the overlay, nearest first, and calls `at_skyline` on reaching that.
  /// Returns false if the row has none.
  template <class Action>
  bool paint_in_order(bool is_backdrop, const Action& at_skyline) const {
    const int lift = is_backdrop ? overlay_lift_ : 0;
    const Overlay* overlay = has_overlay_row(lift) ? view_.overlay : nullptr;
    bool painted = overlay != nullptr;
    const auto paint = [&](const Thing* thing) HWY_ATTR {
      const Box& box = is_backdrop ? thing->reflection : thing->box;
      if (!has_row(box)) return;
      if (overlay && thing->distance > overlay->distance)
        paint_overlay(*std::exchange(overlay, nullptr), y_ + lift);
      paint_thing(*thing, box, is_backdrop ? up_ - thing->lift : up_);
      painted = true;
    };
    const auto skyline = std::ranges::partition_point(
        bodies_, [](const Thing* thing) { return thing->optical_depth == 0; });
    std::for_each(bodies_.begin(), skyline, paint);
    at_skyline();
    std::for_each(skyline, bodies_.end(), paint);
    if (overlay) paint_overlay(*overlay, y_ + lift);
    return painted;
  }

  HWY_NOINLINE void paint_thing(const Thing& thing, const Box& box, float up) const {
    for (int x = box.left; x < box.right; x += kLanes) {
      if (thing.halo == 0 && all(load(transparency_ + x) <= 0.0f)) continue;
      set(x, land_.with_thing(get(x), thing, land_.ray(load(rights_ + x), up)));
    }
  }

  HWY_NOINLINE void paint_overlay(const Overlay& overlay, int y) const {
    const float up = uniform(view_.layout.camera.up(y));
    for (int i = 0; i < overlay.pixels.size.width; i += kLanes) {
      const Rgb colour{load(overlay.row(0, y) + i), load(overlay.row(1, y) + i),
                       load(overlay.row(2, y) + i)};
      const int x = overlay.left + i;
      set(x, land_.with_overlay(get(x), colour, load(overlay.row(3, y) + i),
                                load(overlay.halo_row(y) + i), uniform(overlay.distance), up));
    }
  }

  HWY_NOINLINE void paint_shadows(const Ground& ground) const {
    for (int x = 0; x < width_; x += kLanes) store(0.0f, shade_ + x);
    for (const Thing* thing : shadows_) {
      if (!has_row(thing->shadow)) continue;
      for (int x = thing->shadow.left; x < thing->shadow.right; x += kLanes) {
        store(max(load(shade_ + x), shadow(view_.layout, *thing, ground.row(), load(rights_ + x))),
              shade_ + x);
      }
    }
  }

  HWY_NOINLINE void paint_under(const Ground& ground) const {
    for (int x = 0; x < width_; x += kLanes)
      set(x, ground.under(land_, get(x), land_.ray(load(rights_ + x), up_), load(shade_ + x)));
  }

  Land land_;
  const LandView& view_;
  int width_;
  int overlay_lift_;
  Row rights_{width_};
  RgbRow colours_{width_};
  Row transparency_{width_};
  Row haze_{width_};
  Row depth_{width_};
  Row shade_{width_};
  Row before_skyline_{width_};  ///< The transparency of what is nearer than it.
  RgbRow finished_{width_};
  Row finished_transparency_{width_};
  std::optional<RowGround> ground_;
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

void keep_layer(const RowPainter& painter, const Picture& layer, int y) {
  for (int plane = 0; plane < 3; ++plane)
    keep_row(painter.colours().channels[plane], layer.planes[plane], y);
  keep_row(painter.transparency(), layer.planes[3], y);
}

void paint_band(Target target, const LandView& view, Band band, PaintedLand& land) {
  RowPainter painter(view);
  RgbWriter writer(target, land.ground);
  for (int y = band.first; y < band.last; ++y) {
    const MirageRows& mirage = view.mirage;
    const bool is_by_mirage = y >= mirage.top && y < mirage.end;
    const bool has_things = painter.paint_things(y);
    if (is_by_mirage) {
      std::copy_n(painter.transparency(), land.open.size.width,
                  land.open.planes[0].row<float>(y - mirage.top));
    }
    const bool painted = painter.paint_ground() || has_things;
    keep_row(painter.haze(), land.haze.planes[0], y);
    if (land.depth.storage)
      std::copy_n(painter.depth(), land.depth.size.width, land.depth.planes[0].row<float>(y));
    if (y >= land.sky_rows) {
      writer.write(y, painter.colours());
    } else if (painted) {
      land.has_skyline[y] = 1;
      keep_layer(painter, land.skyline, y);
    }
    if (!is_by_mirage) continue;
    if (y < mirage.backdrop_end) {
      painter.repaint_as_backdrop();
      keep_layer(painter, land.backdrop, y - mirage.top);
    }
    painter.paint_bare_haze();
    keep_row(painter.haze(), land.bare_haze.planes[0], y);
  }
}

}  // namespace
}  // namespace desert

PaintedLand paint_land(const FramePlan& plan, const DesertLayout& layout, const Overlay* overlay,
                       bool with_depth, MirageRows mirage, const PicturePool& strips) {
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
  if (!mirage.empty()) {
    land.backdrop =
        strips.acquire({size.width, mirage.backdrop_end - mirage.top}, land.skyline.format);
    land.open = strips.acquire({size.width, mirage.end - mirage.top}, kGreyFloat);
    land.bare_haze = plan.pool.acquire(size, kMatteFormat);
  }
  const desert::LandView view{layout, things_in_view(layout), overlay, mirage};
  for_each_band(plan.threads, size.height,
                [&](Band band) { desert::paint_band(plan.target, view, band, land); });
  return land;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(paint_land)
#endif
