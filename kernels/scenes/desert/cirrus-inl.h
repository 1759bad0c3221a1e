// The cirrus, baked into a strip that each frame scrolls sideways.
#if defined(HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#undef HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_CIRRUS_INL_H
#endif

#include "kernels/scenes/desert/art-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The sky's texels are a pixel wide and fixed in the world. A strip holds a frame's width of them
/// and a margin, so it serves until the clouds or the camera have moved by that margin.
class CirrusStrip {
 public:
  static constexpr int kMargin = 256;

  /// Which texels it holds. Lengths are the sky's.
  struct Window {
    double first_column;  ///< A multiple of kMargin.
    double column_width;
    double top;
    double row_height;
    int rows;

    bool operator==(const Window&) const = default;
  };

  CirrusStrip(const FramePlan& plan, const Window& window, std::uint32_t salt)
      : width_(plan.canvas.size.width),
        texels_(plan.pool.acquire({width_ + kMargin + kMaxLanes, plan.canvas.size.height},
                                  kMatteFormat)) {
    const double left = std::remainder(window.first_column * window.column_width, kCirrusPeriod);
    const Axis across{left, window.column_width};
    for_each_band(plan.threads, window.rows, [&](Band band) HWY_ATTR {
      for (int y = band.first; y < band.last; ++y) {
        const float height = uniform(window.top - y * window.row_height);
        auto* const samples = texels_.planes[0].row<std::uint16_t>(y);
        for (int x = 0; x < texels_.size.width; x += kLanes) {
          const Float streaks =
              cirrus({along(across, x), height}, uniform(window.row_height), salt);
          store_unorm(streaks + kBias, samples + x);
        }
      }
    });
  }

  /// Writes `noise` plus `weight` times row `y`, from a fractional column on, to `sum`, which may
  /// alias `noise`.
  void add(double column, double weight, int y, const float* noise, float* sum) const {
    const auto* const samples = texels_.planes[0].row<std::uint16_t>(y) + static_cast<int>(column);
    const float right = uniform(weight * (column - std::floor(column)) / kUnormOne);
    const float left = uniform(weight / kUnormOne) - right;
    const float bias = uniform(weight) * kBias;
    for (int x = 0, width = width_; x < width; x += kLanes) {
      store(load(noise + x) - bias + load_samples(samples + x) * left +
                load_samples(samples + x + 1) * right,
            sum + x);
    }
  }

 private:
  /// Added to the cirrus, which is signed, to store it.
  static constexpr float kBias = 0.5f;

  int width_;
  Picture texels_;
};

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
