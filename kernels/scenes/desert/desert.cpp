// The desert. Its land and the strands of its clouds are baked; each frame redraws only the sky.
#include "kernels/noise/loop.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/clouds.h"
#include "kernels/scenes/scene.h"
#include "kernels/simd/bands.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/desert/desert.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/desert/clouds-inl.h"
#include "kernels/scenes/desert/land-inl.h"
#include "kernels/scenes/desert/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace desert {
namespace {

constexpr PixelFormat kLayerFormat{.model = ColourModel::kRgb, .depth = 16, .alpha = true};
constexpr float kFullWord = 65535;
constexpr hn::Rebind<std::uint16_t, IntTag> kWords;

HWY_INLINE void store_fraction(Float value, std::uint16_t* words) {
  hn::StoreU(hn::DemoteTo(kWords, to_int(saturate(value) * kFullWord)), kWords, words);
}

HWY_INLINE Float load_words(const std::uint16_t* words) {
  return to_float(hn::PromoteTo(IntTag{}, hn::LoadU(kWords, words)));
}

/// A still grain that hides the steps between levels in the sky. It repeats every kSide pixels.
class Dither {
 public:
  static constexpr int kSide = 64;

  Dither() {
    for (int i = 0; i < kSide * kSide; i += kLanes) {
      store((random(columns(i), 0) - 0.5f) * (2.0f / 255), values_ + i);
    }
  }

  const float* row(int y) const { return values_ + y % kSide * kSide; }

 private:
  Row values_{kSide * kSide};
};

/// The baked strands, slid left by some columns and a fraction of one. They wrap around.
struct Slide {
  int columns;
  float left;  ///< The weights of a word and of the next.
  float right;
};

class Desert : public PaintedScene {
 public:
  explicit Desert(const FramePlan& plan)
      : stage_(plan),
        size_(plan.canvas.size),
        sky_rows_(std::min(
            round_up(static_cast<int>((1 - stage_.params.world.horizon) * size_.height) + 3, 2),
            size_.height)),
        ground_(Picture::allocate(size_, plan.canvas.format)),
        skyline_(Picture::allocate({size_.width, sky_rows_}, kLayerFormat)),
        has_land_(sky_rows_),
        strands_(Picture::allocate({size_.width + 2 * kMaxLanes, sky_rows_}, kMatteFormat)),
        depth_(Picture::allocate(size_, kMatteFormat)) {
    for_each_band(plan.threads, size_.height, [&](Band band) HWY_ATTR { bake(plan, band); });
  }

  SharedPicture paint(const FramePlan& plan) const override {
    const auto picture = std::make_shared<Picture>(plan.pool.acquire(size_, plan.canvas.format));
    const auto cover = cloud_layers(plan.moment, stage_.x * (stage_.unit * kCloudCellsAcross),
                                    stage_.y * (stage_.unit * kCloudCellsUp), kCloudOctaves);
    const std::vector<Slide> slides = slides_at(plan.moment);
    for_each_band(plan.threads, size_.height, [&](Band band) HWY_ATTR {
      if (band.last > sky_rows_)
        copy_rows(ground_, *picture, std::max(band.first, sky_rows_), band.last);
      if (band.first >= sky_rows_) return;
      NoiseRows clouds(plan.target, cover, size_.width);
      RgbWriter writer(plan.target, *picture);
      const RgbRow colours(size_.width);
      const Row cloud_noise(size_.width);
      for (int y = band.first; y < std::min(band.last, sky_rows_); ++y) {
        const float* noise = clouds.row(y);
        for (const Slide& slide : slides) {
          add_strands(slide, y, noise, cloud_noise);
          noise = cloud_noise;
        }
        paint_sky(plan.params(), y, noise, RgbView(colours));
        writer.write(y, colours);
      }
    });
    return picture;
  }

  const Picture* depth() const override { return &depth_; }

 private:
  void bake(const FramePlan& plan, Band band) {
    LandRow land(stage_, size_.width);
    RgbWriter writer(plan.target, ground_);
    for (int y = band.first; y < band.last; ++y) {
      bake_depth(y);
      const bool has_land = land.paint(y);
      if (y >= sky_rows_) {
        writer.write(y, land.colours());
        continue;
      }
      bake_strands(y);
      has_land_[y] = has_land ? 1 : 0;
      for (int plane = 0; has_land && plane < 4; ++plane) {
        const float* const values = plane < 3 ? land.colours().channels[plane] : land.open();
        auto* const words = skyline_.planes[plane].row<std::uint16_t>(y);
        for (int x = 0; x < size_.width; x += kLanes) store_fraction(load(values + x), words + x);
      }
    }
  }

  void bake_depth(int y) const {
    auto* const words = depth_.planes[0].row<std::uint16_t>(y);
    for (int x = 0; x < size_.width; x += kLanes) {
      store_fraction(land_depth(stage_, {along(stage_.x, x), static_cast<float>(stage_.y.at(y))}),
                     words + x);
    }
  }

  void bake_strands(int y) const {
    const auto height = static_cast<float>(stage_.y.at(y) * stage_.unit);
    const auto period = static_cast<float>(stage_.x.step * stage_.unit * size_.width);
    const float pixel = 1 / static_cast<float>(size_.height);
    auto* const words = strands_.planes[0].row<std::uint16_t>(y);
    for (int x = 0; x < size_.width; x += kLanes) {
      const Float across = along(stage_.x * stage_.unit, x);
      // The right end fades into what lies before the left one.
      const Float lap = smoothstep(0.3f * period, 0.5f * period, across);
      Float strands = 0.5f;
      for (int back = 0; back < (any(lap > 0.0f) ? 2 : 1); ++back) {
        strands += cirrus(stage_, {back == 0 ? across : across - period, height}, pixel) *
                   (back == 0 ? 1.0f - lap : lap);
      }
      store_fraction(strands, words + x);
    }
    for (int x = size_.width; x < strands_.size.width; ++x) words[x] = words[x - size_.width];
  }

  std::vector<Slide> slides_at(const Moment& moment) const {
    const Motion drift = moment.motion("cloud-speed");
    const double columns_per_cell = 1 / (stage_.x.step * stage_.unit * kCloudCellsAcross);
    std::vector<Slide> slides;
    for (const Take& take :
         related_takes(moment, std::exp(-20 * drift.per_loop * drift.per_loop))) {
      const double shift = take.position(drift) * columns_per_cell;
      const double whole = std::floor(shift);
      const double right = take.weight * (shift - whole);
      slides.push_back({static_cast<int>(whole - size_.width * std::floor(whole / size_.width)),
                        static_cast<float>((take.weight - right) / kFullWord),
                        static_cast<float>(right / kFullWord)});
    }
    return slides;
  }

  void add_strands(Slide slide, int y, const float* noise, float* sum) const {
    const auto* const words = strands_.planes[0].row<std::uint16_t>(y);
    const float mean = (slide.left + slide.right) * kFullWord / 2;
    for (int x = 0, from = slide.columns, width = size_.width; x < width;
         x += kLanes, from += kLanes) {
      if (from >= width) from -= width;
      store(load(noise + x) - mean + load_words(words + from) * slide.left +
                load_words(words + from + 1) * slide.right,
            sum + x);
    }
  }

  void paint_sky(const Params& params, int y, const float* cloud_noise,
                 const RgbView colours) const {
    const SkyRow sky(stage_, params, static_cast<float>(stage_.y.at(y) * stage_.unit));
    const Axis from_sun = (stage_.x + -stage_.sun_x) * stage_.unit;
    const float* const dither = dither_.row(y);
    const bool has_land = has_land_[y] != 0;
    std::array<const std::uint16_t*, 4> land{};
    for (int plane = 0; plane < 4; ++plane)
      land[plane] = skyline_.planes[plane].row<std::uint16_t>(y);
    for (int x = 0, width = size_.width; x < width; x += kLanes) {
      const Float grain = load(dither + x % Dither::kSide);
      Rgb colour = sky.colour(along(from_sun, x), load(cloud_noise + x)) + Rgb{grain, grain, grain};
      if (has_land) {
        const Float open = load_words(land[3] + x);
        if (any(open < kFullWord)) {
          const Rgb front{load_words(land[0] + x), load_words(land[1] + x),
                          load_words(land[2] + x)};
          colour = (front + colour * open) * (1 / kFullWord);
        }
      }
      colours.set(x, colour);
    }
  }

  Stage stage_;
  Size size_;
  int sky_rows_;  ///< No sky shows on the rows after these.
  /// Those later rows, finished. The others are never touched, and take no memory.
  Picture ground_;
  Picture skyline_;  ///< The Paint in front of the sky.
  std::vector<std::uint8_t> has_land_;
  Picture strands_;
  Picture depth_;
  Dither dither_;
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
