// Paints the land from back to front, a row of pixels at a time, and culls what misses the row.
#if defined(HAZEGEN_KERNELS_DESERT_LAND_PAINTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_LAND_PAINTER_INL_H
#undef HAZEGEN_KERNELS_DESERT_LAND_PAINTER_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_LAND_PAINTER_INL_H
#endif

#include <array>

#include "kernels/scenes/desert/art-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// For lambdas that take or return vectors.
#define HAZEGEN_LAMBDA HWY_ATTR __attribute__((always_inline))

class LandPainter {
 public:
  /// `x` is in scene units.
  LandPainter(const Layout& layout, Axis x, int width)
      : layout_(layout), x_(x), width_(width), colours_(width), transparency_(width) {
    for (int i = 0; i < kDepthSlices; ++i) slices_[i] = {i, uniform(dip_of_slice(i))};
  }

  /// `y` is in scene units. Returns false, and leaves the row stale, if everything was culled.
  bool paint(float y) {
    y_ = y;
    painted_ = false;
    paint_ground();
    paint_mountains();
    for (const Slice slice : slices_) paint_slice(slice);
    return painted_;
  }

  const RgbRow& colours() const { return colours_; }
  const float* transparency() const { return transparency_; }

 private:
  /// Replaces each pixel's layer with shader(layer, point).
  template <class Shader>
  HWY_NOINLINE void apply(const Shader& shader) {
    const RgbView colours(colours_);
    for (int x = 0; x < width_; x += kLanes) {
      const Layer behind =
          painted_ ? Layer{colours.get(x), load(transparency_ + x)} : empty_layer();
      const Layer layer = shader(behind, Vec2{along(x_, x), y_});
      colours.set(x, layer.colour);
      store(layer.transparency, transparency_ + x);
    }
    painted_ = true;
  }

  /// Whether this row crosses a shape that stands at `dip`, and whose unit spans `size` scene
  /// units.
  bool crosses(Bounds bounds, float dip, float size) const {
    const float margin = kEdgePixels * layout_.pixel;
    return y_ + dip > bounds.bottom * size - margin && y_ + dip < bounds.top * size + margin;
  }
  bool crosses(Bounds bounds, Slice slice) const { return crosses(bounds, slice.dip, slice.dip); }

  void paint_ground() {
    constexpr float kHorizonEdgePixels = 2;
    if (y_ > kHorizonEdgePixels * layout_.pixel) return;
    const GroundRow row = ground_row_at(layout_, y_);
    apply([&](Layer behind, Vec2 p) HAZEGEN_LAMBDA { return ground(layout_, behind, p, row); });
  }

  void paint_mountains() {
    for (int range = 0; range < std::ssize(kRanges); ++range) {
      if (!crosses(kRangeBounds, 0, kRanges[range].height)) continue;
      for (int pass = 0; pass < kMountainPasses; ++pass) {
        apply([&](Layer behind, Vec2 p)
                  HAZEGEN_LAMBDA { return mountains(layout_, behind, p, range, pass); });
      }
    }
  }

  void paint_slice(Slice slice) {
    if (const Slice own = dune_slice(slice); has_dunes(layout_, own) && crosses(kDuneBounds, own)) {
      apply([&](Layer behind, Vec2 p) HAZEGEN_LAMBDA { return dunes(layout_, behind, p, own); });
    }
    for (const Cactus& plant : layout_.cacti) {
      if (plant.slice != slice.index || !crosses(kCactusBounds, plant.dip, plant.height)) continue;
      apply([&](Layer behind, Vec2 p) HAZEGEN_LAMBDA { return cactus(layout_, behind, p, plant); });
    }
    if (!has_scrub(layout_, slice)) return;
    if (crosses(kStoneBounds, slice)) {
      apply([&](Layer behind, Vec2 p) HAZEGEN_LAMBDA { return stones(layout_, behind, p, slice); });
    }
    if (crosses(kBushBounds, slice)) {
      apply([&](Layer behind, Vec2 p) HAZEGEN_LAMBDA { return bushes(layout_, behind, p, slice); });
    }
  }

  const Layout& layout_;
  Axis x_;
  int width_;
  std::array<Slice, kDepthSlices> slices_{};
  RgbRow colours_;
  Row transparency_;
  float y_ = 0;
  bool painted_ = false;
};

#undef HAZEGEN_LAMBDA

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
