// Frames of the desert. The land and the cirrus are baked, so each frame redraws only the sky.
#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/clouds.h"
#include "kernels/scenes/scene.h"
#include "kernels/simd/bands.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/desert/desert.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/desert/cirrus-inl.h"
#include "kernels/scenes/desert/land-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace desert {
namespace {

/// How many rows can show sky. Unless it is all of them it is even, since two rows may share
/// chroma.
int count_sky_rows(const FramePlan& plan) {
  constexpr int kHorizonEdgeRows = 3;
  const int height = plan.canvas.size.height;
  const auto above_horizon = static_cast<int>((1 - plan.params().world.horizon) * height);
  return std::min(round_up(above_horizon + kHorizonEdgeRows, 2), height);
}

class Desert : public BakedScene {
 public:
  explicit Desert(const FramePlan& plan)
      : layout_(plan.params(), plan.canvas),
        axes_(plan, layout_),
        size_(plan.canvas.size),
        sky_rows_(count_sky_rows(plan)),
        land_(plan.canvas, sky_rows_),
        cirrus_(size_, sky_rows_, layout_, axes_) {
    for (int i = 0; i < kDitherSide * kDitherSide; i += kLanes) {
      store(dither(columns(i)), dither_ + i);
    }
    for_each_band(plan.threads, size_.height, [&](Band band) HWY_ATTR {
      land_.bake(plan.target, layout_, axes_, band);
      for (int y = band.first; y < std::min(band.last, sky_rows_); ++y) cirrus_.bake(layout_, y);
    });
  }

  SharedPicture paint(const FramePlan& plan) const override {
    const auto picture = std::make_shared<Picture>(plan.pool.acquire(size_, plan.canvas.format));
    const auto layers = cloud_layers(plan.moment, axes_.x * (layout_.scale * kCloudFrequencyX),
                                     axes_.y * (layout_.scale * kCloudFrequencyY), kCloudOctaves);
    const auto scrolls = cirrus_.scrolls_at(plan.moment);
    for_each_band(plan.threads, size_.height, [&](Band band) HWY_ATTR {
      if (band.last > sky_rows_)
        copy_rows(land_.ground(), *picture, std::max(band.first, sky_rows_), band.last);
      if (band.first >= sky_rows_) return;
      NoiseRows clouds(plan.target, layers, size_.width);
      RgbWriter writer(plan.target, *picture);
      const RgbRow colours(size_.width);
      const Row with_cirrus(size_.width);
      for (int y = band.first; y < std::min(band.last, sky_rows_); ++y) {
        const float* noise = clouds.row(y);
        for (const CirrusTile::Scroll& scroll : scrolls) {
          cirrus_.add(scroll, y, noise, with_cirrus);
          noise = with_cirrus;
        }
        paint_sky_row(plan.params(), y, noise, RgbView(colours));
        writer.write(y, colours);
      }
    });
    return picture;
  }

  const Picture* depth() const override { return &land_.depth(); }

 private:
  void paint_sky_row(const Params& params, int y, const float* cloud_noise,
                     const RgbView colours) const {
    const SkyRow sky(layout_, params, uniform(axes_.y.at(y) * layout_.scale));
    const Axis right_of_sun = (axes_.x + -layout_.sun_x) * layout_.scale;
    const float* const grains = dither_ + y % kDitherSide * kDitherSide;
    const SkylineRow land = land_.skyline(y);
    for (int x = 0, width = size_.width; x < width; x += kLanes) {
      const Float grain = load(grains + x % kDitherSide);
      Rgb colour =
          sky.colour(along(right_of_sun, x), load(cloud_noise + x)) + Rgb{grain, grain, grain};
      land.composite(x, colour);
      colours.set(x, colour);
    }
  }

  Layout layout_;
  SceneAxes axes_;
  Size size_;
  int sky_rows_;
  BakedLand land_;
  CirrusTile cirrus_;
  Row dither_{kDitherSide * kDitherSide};
};

}  // namespace
}  // namespace desert

std::unique_ptr<BakedScene> bake_desert(const FramePlan& plan) {
  return std::make_unique<desert::Desert>(plan);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(bake_desert)
#endif
