// Scaffolding until the finished desert lands: its sky over flat sand.
#include "kernels/bands.h"
#include "kernels/clouds.h"
#include "kernels/painter.h"
#include "kernels/pixels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/desert.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shader-inl.h"
#include "kernels/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

class Desert : public Painter {
 public:
  explicit Desert(const FramePlan& plan) : pool_(plan.canvas.size, plan.canvas.format) {}

  SharedPicture paint(const FramePlan& plan) const override {
    const auto picture = std::make_shared<Picture>(pool_.acquire());
    const auto layers = cloud_layers(plan.moment, plan.u() * 3, plan.v() * 2);
    for_each_band(picture->size.height, [&](Band band) HWY_ATTR {
      const Sky sky(plan.params());
      NoiseRows clouds(plan.target, layers, plan.width());
      RgbWriter writer(plan.target, *picture);
      const RgbRow colours(plan.width());
      for (int y = band.first; y < band.last; ++y) {
        const auto v = static_cast<float>(plan.v().at(y));
        const float* const noise = clouds.row(y);
        for (int x = 0; x < plan.width(); x += kLanes) {
          const Rgb above = sky.with_cloud(sky.gradient(v), sky.cloud(load(noise + x)));
          RgbView(colours).set(x,
                               v > plan.params().horizon ? above : rgb(plan.params().sand_colour));
        }
        writer.write(y, colours);
      }
    });
    return picture;
  }

 private:
  PicturePool pool_;
};

}  // namespace

std::unique_ptr<Painter> make_desert(const FramePlan& first) {
  return std::make_unique<Desert>(first);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(make_desert)
#endif
