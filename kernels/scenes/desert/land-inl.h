// Paints the land from back to front, a row of pixels at a time.
#if defined(HAZEGEN_KERNELS_DESERT_LAND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_LAND_INL_H
#undef HAZEGEN_KERNELS_DESERT_LAND_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_LAND_INL_H
#endif

#include "kernels/scenes/desert/mountains-inl.h"
#include "kernels/scenes/desert/saguaro-inl.h"
#include "kernels/scenes/desert/scrub-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// For lambdas that take or return vectors.
#define HAZEGEN_SHADER HWY_ATTR __attribute__((always_inline))

class LandRow {
 public:
  LandRow(const Stage& stage, int width)
      : stage_(stage), width_(width), colours_(width), open_(width) {
    for (int row = 0; row < kDesertRows; ++row) dips_[row] = static_cast<float>(dip_of_row(row));
  }

  /// Returns whether anything can be on this row. If not, it is left unpainted.
  bool paint(int y) {
    y_ = static_cast<float>(stage_.y.at(y));
    started_ = false;
    paint_ground();
    paint_mountains();
    for (int row = 0; row < kDesertRows; ++row) paint_row(row);
    return started_;
  }

  const RgbRow& colours() const { return colours_; }
  const float* open() const { return open_; }

 private:
  /// Replaces each pixel's paint with shader(paint, point).
  template <class Shader>
  HWY_NOINLINE void apply(const Shader& shader) {
    const RgbView colours(colours_);
    for (int x = 0; x < width_; x += kLanes) {
      const Paint behind =
          started_ ? Paint{colours.get(x), load(open_ + x)} : Paint{{0.0f, 0.0f, 0.0f}, 1.0f};
      const Paint paint = shader(behind, Vec2{along(stage_.x, x), y_});
      colours.set(x, paint.colour);
      store(paint.open, open_ + x);
    }
    started_ = true;
  }

  /// Whether this row of pixels is between two heights, or near enough to be in their edges.
  bool within(float low, float high) const {
    return y_ > low - 4 * stage_.pixel && y_ < high + 4 * stage_.pixel;
  }

  void paint_ground() {
    if (y_ > 2 * stage_.pixel) return;
    const Plain plain = plain_at(stage_, y_);
    apply([&](Paint behind, Vec2 p) HAZEGEN_SHADER {
      const Float aside = p.x / plain.dip;
      const Rgb colour = road(stage_, plain, aside, sand(stage_, plain, aside));
      return cover(behind, at_distance(stage_, colour, p.x, plain.dip),
                   coverage(-p.y, stage_.pixel));
    });
  }

  void paint_mountains() {
    for (int index = 0; index < std::ssize(kRanges); ++index) {
      if (!within(0, kHighestCrest * kRanges[index].height)) continue;
      for (int coat = 0; coat < kPeakPlots; ++coat) {
        apply([&](Paint behind, Vec2 p)
                  HAZEGEN_SHADER { return mountains(stage_, behind, p, index, coat); });
      }
    }
  }

  void paint_row(int row) {
    const float dip = dips_[row];
    const auto stand = [&](float foot, float low, float high, const auto& shader) HWY_ATTR {
      if (!within((low - 1) * foot, (high - 1) * foot)) return;
      apply([&](Paint behind, Vec2 p) HAZEGEN_SHADER {
        return shader(stage_, behind, Vec2{p.x, p.y + foot} * (1 / foot), row, foot);
      });
    };
    if (const float foot = kDuneLead * dip; has_dunes(stage_, row, foot)) {
      stand(foot, -0.2f, kHighestDune,
            [](const auto&... all) HAZEGEN_SHADER { return dunes(all...); });
    }
    for (const Saguaro& plant : stage_.saguaros) {
      if (plant.row != row || !within(-dip - 1.3f * plant.height, plant.height * 1.05f - dip)) {
        continue;
      }
      apply([&](Paint behind, Vec2 p) HAZEGEN_SHADER { return saguaro(stage_, behind, p, plant); });
    }
    if (!has_clumps(stage_, dip)) return;
    stand(dip, -0.13f, 0.16f, [](const auto&... all) HAZEGEN_SHADER { return stones(all...); });
    stand(dip, -0.4f, 0.5f, [](const auto&... all) HAZEGEN_SHADER { return scrub(all...); });
  }

  const Stage& stage_;
  int width_;
  std::array<float, kDesertRows> dips_{};
  RgbRow colours_;
  Row open_;
  float y_ = 0;
  bool started_ = false;
};

/// From 0 for near to 1 for far. It has no edges, which would tear the haze.
HWY_INLINE Float land_depth(const Stage& stage, Vec2 p) {
  Float depth = ground_depth(stage, p);
  for (const Saguaro& plant : stage.saguaros) {
    if (plant.dip * stage.unit > 0.04) depth *= shelter(stage, plant, p);
  }
  return depth;
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
