// The cirrus, baked into a tile that each frame scrolls sideways.
#if defined(HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#undef HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#endif

#include <vector>

#include "kernels/noise/loop.h"
#include "kernels/scenes/desert/baked-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

class CirrusTile {
 public:
  /// A scroll to the left by a fractional number of columns, as two weighted taps.
  struct Scroll {
    int columns;
    float left_weight;  ///< These two also bring the samples into the range from 0 to 1.
    float right_weight;
  };

  /// The tile covers the first `sky_rows` rows of the frame, each of which must then be baked.
  CirrusTile(Size frame, int sky_rows, const Layout& layout, const SceneAxes& axes)
      : width_(frame.width),
        pixel_(1 / static_cast<float>(frame.height)),
        x_(axes.x * layout.scale),
        y_(axes.y * layout.scale),
        // Each row ends with a copy of its start, so that a vector can be read across the seam.
        tile_(Picture::allocate({width_ + 2 * kMaxLanes, sky_rows}, kMatteFormat)) {}

  void bake(const Layout& layout, int y) const {
    const float height = uniform(y_.at(y));
    const float period = uniform(x_.step * width_);
    auto* const samples = tile_.planes[0].row<std::uint16_t>(y);
    for (int x = 0; x < width_; x += kLanes) {
      const Float across = along(x_, x);
      const Float fade = smoothstep(kCirrusFadeStart * period, 0.5f * period, across);
      Float sum = kBias;
      // A loop, so that the shader is inlined only once.
      for (int copy = 0; copy < (any(fade > 0.0f) ? 2 : 1); ++copy) {
        sum += cirrus(layout, {copy == 0 ? across : across - period, height}, pixel_) *
               (copy == 0 ? 1.0f - fade : fade);
      }
      store_unorm(sum, samples + x);
    }
    for (int x = width_; x < tile_.size.width; ++x) samples[x] = samples[x - width_];
  }

  /// The cirrus of a moment is the sum of these: one, or two in a loop.
  std::vector<Scroll> scrolls_at(const Moment& moment) const {
    const Motion drift = moment.motion("cloud-speed");
    const double columns_per_cell = 1 / (x_.step * kCloudFrequencyX);
    std::vector<Scroll> scrolls;
    for (const LoopCopy& copy : correlated_copies(moment, cirrus_correlation(drift.per_loop))) {
      const double shift = copy.position(drift) * columns_per_cell;
      const double whole = std::floor(shift);
      const double right = copy.weight * (shift - whole);
      scrolls.push_back({static_cast<int>(whole - width_ * std::floor(whole / width_)),
                         static_cast<float>((copy.weight - right) / kUnormOne),
                         static_cast<float>(right / kUnormOne)});
    }
    return scrolls;
  }

  /// Writes `noise` plus row `y` of the scrolled tile to `sum`, which may alias `noise`.
  void add(Scroll scroll, int y, const float* noise, float* sum) const {
    const auto* const samples = tile_.planes[0].row<std::uint16_t>(y);
    const float bias = (scroll.left_weight + scroll.right_weight) * kUnormOne * kBias;
    for (int x = 0, from = scroll.columns, width = width_; x < width; x += kLanes, from += kLanes) {
      if (from >= width) from -= width;
      store(load(noise + x) - bias + load_samples(samples + from) * scroll.left_weight +
                load_samples(samples + from + 1) * scroll.right_weight,
            sum + x);
    }
  }

 private:
  /// Added to the cirrus, which is signed, to store it.
  static constexpr float kBias = 0.5f;

  int width_;
  float pixel_;  ///< This and the axes are in frame heights.
  Axis x_;
  Axis y_;
  Picture tile_;
};

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
