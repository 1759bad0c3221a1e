// A test card: upright bars, against which any sideways displacement shows.
#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/scene.h"
#include "kernels/simd/bands.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/stripes.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

constexpr float kPairs = 16;

/// The part of a pixel that a light bar covers. `u` is at its centre.
HWY_INLINE Float bars(Float u, float width) {
  const Float from_edge = 0.25f - abs(fract(u * kPairs + 0.25f) - 0.5f);
  return saturate(0.5f + from_edge * (width / kPairs));
}

class Stripes : public BakedScene {
 public:
  explicit Stripes(const FramePlan& plan)
      : card_(std::make_shared<Picture>(Picture::allocate(plan.canvas.size, plan.canvas.format))) {
    const RgbRow colours(plan.width());
    for (int x = 0; x < plan.width(); x += kLanes) {
      const Float light = bars(along(plan.u(), x), static_cast<float>(plan.width()));
      RgbView(colours).set(x, mix(Rgb{0.09f, 0.12f, 0.2f}, Rgb{0.95f, 0.92f, 0.85f}, light));
    }
    for_each_band(plan.threads, card_->size.height, [&](Band band) {
      RgbWriter writer(plan.target, *card_);
      for (int y = band.first; y < band.last; ++y) writer.write(y, colours);
    });
  }

  Painting paint(const FramePlan& plan, const SharedOverlay& overlay,
                 bool /*with_depth*/) const override {
    return flat(plan, card_, overlay);
  }

 private:
  SharedPicture card_;
};

}  // namespace

std::unique_ptr<BakedScene> bake_stripes(const FramePlan& plan) {
  return std::make_unique<Stripes>(plan);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(bake_stripes)
#endif
