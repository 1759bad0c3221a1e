// Frames of the desert. The land and the cirrus are kept for as long as the camera lets them be, so
// a still one redraws only the sky.
#include "kernels/flow/hot_air.h"
#include "kernels/noise/loop.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/clouds.h"
#include "kernels/scenes/desert/land.h"
#include "kernels/scenes/scene.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/desert/desert.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/desert/cirrus-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace desert {
namespace {

/// The sky's coordinates of a frame's columns and rows.
struct SkyAxes {
  explicit SkyAxes(const DesertLayout& layout) {
    const Camera& camera = layout.camera;
    const Axis right = Axis{camera.right(0), camera.pixel * camera.pixel_aspect} * layout.focal;
    x = right + layout.turn();
    right_of_sun = right + -layout.sun_x;
    y = Axis{camera.up(0), -camera.pixel} * layout.focal;
  }

  Axis x;
  Axis right_of_sun;
  Axis y;
};

/// One of the copies of the cirrus that a frame sums: there is one, or two in a loop.
struct CirrusCopy {
  std::shared_ptr<const CirrusStrip> strip;
  double column;
  double weight;
};

/// One row of the land that stands against the sky.
class SkylineRow {
 public:
  SkylineRow(const Picture& layer, int y, bool is_empty) : is_empty_(is_empty) {
    for (int i = 0; i < 4; ++i) planes_[i] = layer.planes[i].row<std::uint16_t>(y);
  }

  /// Lays the land over the sky's colour at column `x`.
  HWY_INLINE void composite(int x, Rgb& colour) const {
    if (is_empty_) return;
    const Float transparency = load_samples(planes_[3] + x);
    if (any(transparency < kUnormOne)) {
      const Rgb land{load_samples(planes_[0] + x), load_samples(planes_[1] + x),
                     load_samples(planes_[2] + x)};
      colour = (land + colour * transparency) * (1 / kUnormOne);
    }
  }

  /// The same for a whole row. `colours` may be `sky`.
  void composite(int width, const RgbView sky, const RgbView colours) const {
    for (int x = 0; x < width; x += kLanes) {
      Rgb colour = sky.get(x);
      composite(x, colour);
      colours.set(x, colour);
    }
  }

 private:
  bool is_empty_;
  std::array<const std::uint16_t*, 4> planes_{};
};

/// Lays rows of the land that the mirage reflects over the sky.
class BackdropWriter {
 public:
  BackdropWriter(Target target, const Picture& land, const Picture& backdrop)
      : land_(land), writer_(target, backdrop), colours_(land.size.width) {}

  /// Where the land is opaque, `sky` may hold any colours.
  void write(int y, const RgbRow& sky) {
    SkylineRow(land_, y, false).composite(land_.size.width, RgbView(sky), RgbView(colours_));
    writer_.write(y, colours_);
  }

 private:
  const Picture& land_;
  RgbWriter writer_;
  RgbRow colours_;
};

class Desert : public BakedScene {
 public:
  Desert() {
    for (int i = 0; i < kDitherSide * kDitherSide; i += kLanes)
      store(dither(columns(i)), dither_ + i);
  }

  Painting paint(const FramePlan& plan, const SharedOverlay& overlay,
                 bool with_depth) const override {
    const DesertLayout layout(plan.params(), plan.canvas, Viewpoint::of(plan.moment));
    const Size size = plan.canvas.size;
    const MirageRows mirage =
        MirageRows::of(plan.params(), size, HotAir(plan.params().mirage.heat).critical_angle());
    // A zoom changes the height of the mirage's pictures, and the plan's pool would keep them all.
    const auto strips = strip_pool_.get({mirage.backdrop_end - mirage.top, mirage.end - mirage.top},
                                        [] { return std::make_unique<PicturePool>(); });
    const LandKey key{layout.view, overlay, with_depth, mirage};
    const auto land = land_.get(key, [&] {
      return std::make_shared<PaintedLand>(hazegen::paint_land(
          plan.target, plan, layout, overlay.get(), with_depth, mirage, *strips));
    });
    const int sky_rows = land->sky_rows;
    const auto picture = std::make_shared<Picture>(plan.pool.acquire(size, plan.canvas.format));
    const Picture backdrop =
        mirage.empty() ? Picture{} : strips->acquire(land->backdrop.size, plan.canvas.format);
    const SkyAxes axes(layout);
    const auto layers = cloud_layers(plan.moment, axes.x * kCloudFrequencyX,
                                     axes.y * kCloudFrequencyY, kCloudOctaves);
    const std::vector<CirrusCopy> copies = cirrus_of(plan, layout, axes, sky_rows);
    for_each_band(plan.threads, size.height, [&](Band band) HWY_ATTR {
      if (band.last > sky_rows)
        copy_rows(land->ground, *picture, std::max(band.first, sky_rows), band.last);
      const int last = std::min(band.last, std::max(sky_rows, mirage.backdrop_end));
      if (band.first >= last) return;
      NoiseRows clouds(plan.target, layers, size.width);
      RgbWriter writer(plan.target, *picture);
      const RgbRow colours(size.width);
      const Row with_cirrus(size.width);
      std::optional<BackdropWriter> behind;
      if (mirage.reflects(band.first, last)) behind.emplace(plan.target, land->backdrop, backdrop);
      for (int y = band.first; y < last; ++y) {
        const bool is_reflected = mirage.reflects(y, y + 1);
        if (y >= sky_rows) {
          if (is_reflected) behind->write(y - mirage.top, colours);
          continue;
        }
        const float* noise = clouds.row(y);
        for (const CirrusCopy& copy : copies) {
          copy.strip->add(copy.column, copy.weight, y, noise, with_cirrus);
          noise = with_cirrus;
        }
        // The backdrop shares the sky, so there the skyline goes on afterwards.
        const bool is_clear = land->has_skyline[y] == 0;
        paint_sky_row(plan.params(), layout, axes, y, noise,
                      SkylineRow(land->skyline, y, is_clear || is_reflected), RgbView(colours));
        if (is_reflected) {
          behind->write(y - mirage.top, colours);
          SkylineRow(land->skyline, y, is_clear)
              .composite(size.width, RgbView(colours), RgbView(colours));
        }
        writer.write(y, colours);
      }
    });
    Painting painting{picture, land->haze, land->depth, {}, land->open, land->bare_haze};
    if (mirage.empty()) return painting;
    const FramePlan on_strips{plan.target, plan.canvas,  plan.moment,
                              plan.air,    plan.threads, *strips};
    painting.backdrop = {
        std::make_shared<const Source>(on_strips, SourceOptions::of(plan), backdrop, nullptr),
        mirage.top};
    return painting;
  }

 private:
  struct LandKey {
    Viewpoint view;
    SharedOverlay overlay;
    bool with_depth;
    MirageRows mirage;

    bool operator==(const LandKey&) const = default;
  };

  std::vector<CirrusCopy> cirrus_of(const FramePlan& plan, const DesertLayout& layout,
                                    const SkyAxes& axes, int rows) const {
    const Motion drift = plan.moment.motion("cloud-speed");
    std::vector<CirrusCopy> copies;
    for (const LoopCopy& copy :
         correlated_copies(plan.moment, cirrus_correlation(drift.per_loop))) {
      const double column = (axes.x.first + copy.position(drift) / kCloudFrequencyX) / axes.x.step;
      const double first = CirrusStrip::kMargin * std::floor(column / CirrusStrip::kMargin);
      const CirrusStrip::Window window{first, axes.x.step, axes.y.first, -axes.y.step, rows};
      const auto strip = strips_[copies.size()].get(window, [&] {
        return std::make_shared<CirrusStrip>(plan, window, layout.salt(kCirrusSalt));
      });
      copies.push_back({strip, column - first, copy.weight});
    }
    return copies;
  }

  void paint_sky_row(const Params& params, const DesertLayout& layout, const SkyAxes& axes, int y,
                     const float* cloud_noise, const SkylineRow land, const RgbView colours) const {
    const SkyRow sky(layout, params, uniform(axes.y.at(y)));
    const Axis right_of_sun = axes.right_of_sun;
    const float* const grains = dither_ + y % kDitherSide * kDitherSide;
    for (int x = 0, width = layout.camera.size.width; x < width; x += kLanes) {
      const Float grain = load(grains + x % kDitherSide);
      Rgb colour =
          sky.colour(along(right_of_sun, x), load(cloud_noise + x)) + Rgb{grain, grain, grain};
      land.composite(x, colour);
      colours.set(x, colour);
    }
  }

  Latest<LandKey, PaintedLand> land_;
  Latest<std::pair<int, int>, PicturePool> strip_pool_;
  std::array<Latest<CirrusStrip::Window, CirrusStrip>, 2> strips_;
  Row dither_{kDitherSide * kDitherSide};
};

}  // namespace
}  // namespace desert

std::unique_ptr<BakedScene> bake_desert(const FramePlan& /*plan*/) {
  return std::make_unique<desert::Desert>();
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(bake_desert)
#endif
