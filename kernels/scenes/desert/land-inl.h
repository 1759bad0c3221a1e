// The baked land: the finished rows below the sky, a layer to lay over the sky, and the depth
// matte.
#if defined(HAZEGEN_KERNELS_DESERT_LAND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_LAND_INL_H
#undef HAZEGEN_KERNELS_DESERT_LAND_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_LAND_INL_H
#endif

#include <array>
#include <vector>

#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/desert/baked-inl.h"
#include "kernels/scenes/desert/land_painter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// One row of the land that stands against the sky.
struct SkylineRow {
  bool is_empty;
  std::array<const std::uint16_t*, 4> planes;  ///< A Layer's red, green, blue and transparency.

  /// Lays the land over the sky's colour at column `x`.
  HWY_INLINE void composite(int x, Rgb& colour) const {
    if (is_empty) return;
    const Float transparency = load_samples(planes[3] + x);
    if (any(transparency < kUnormOne)) {
      const Rgb land{load_samples(planes[0] + x), load_samples(planes[1] + x),
                     load_samples(planes[2] + x)};
      colour = (land + colour * transparency) * (1 / kUnormOne);
    }
  }
};

class BakedLand {
 public:
  /// No sky shows below the first `sky_rows` rows. Every band of the frame must then be baked.
  BakedLand(const Canvas& canvas, int sky_rows)
      : ground_(Picture::allocate(canvas.size, canvas.format)),
        skyline_(Picture::allocate({canvas.size.width, sky_rows},
                                   {.model = ColourModel::kRgb, .depth = 16, .alpha = true})),
        has_skyline_(sky_rows),
        depth_(Picture::allocate(canvas.size, kMatteFormat)) {}

  void bake(Target target, const Layout& layout, const SceneAxes& axes, Band band) {
    LandPainter painter(layout, axes.x, ground_.size.width);
    RgbWriter writer(target, ground_);
    for (int y = band.first; y < band.last; ++y) {
      bake_depth(layout, axes, y);
      const bool painted = painter.paint(uniform(axes.y.at(y)));
      if (y >= skyline_.size.height) {
        writer.write(y, painter.colours());
      } else if (painted) {
        keep_skyline(painter, y);
      }
    }
  }

  /// Only the rows below the sky are written. The others are never touched, and take no memory.
  const Picture& ground() const { return ground_; }
  const Picture& depth() const { return depth_; }

  SkylineRow skyline(int y) const {
    const auto row = [&](int plane) { return skyline_.planes[plane].row<std::uint16_t>(y); };
    return {has_skyline_[y] == 0, {row(0), row(1), row(2), row(3)}};
  }

 private:
  void bake_depth(const Layout& layout, const SceneAxes& axes, int y) const {
    auto* const samples = depth_.planes[0].row<std::uint16_t>(y);
    for (int x = 0; x < depth_.size.width; x += kLanes) {
      store_unorm(land_depth(layout, {along(axes.x, x), uniform(axes.y.at(y))}), samples + x);
    }
  }

  void keep_skyline(const LandPainter& painter, int y) {
    has_skyline_[y] = 1;
    for (int plane = 0; plane < 4; ++plane) {
      const float* values = plane < 3 ? painter.colours().channels[plane] : painter.transparency();
      auto* const samples = skyline_.planes[plane].row<std::uint16_t>(y);
      for (int x = 0, width = skyline_.size.width; x < width; x += kLanes) {
        store_unorm(load(values + x), samples + x);
      }
    }
  }

  Picture ground_;
  Picture skyline_;
  std::vector<std::uint8_t> has_skyline_;  ///< Not bits, since threads write neighbouring rows.
  Picture depth_;
};

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
