#include "kernels/scenes/overlay.h"

#include <algorithm>

#include "kernels/sampling/rgb_writer.h"
#include "kernels/simd/samples.h"

namespace hazegen {
namespace {

constexpr int kAlpha = 3;

/// The overlay in the levels of one plane of a picture, a row at a time.
class PlaneBlender {
 public:
  PlaneBlender(const Overlay& overlay, const PixelFormat& format, int plane)
      : overlay_(overlay),
        shift_x_(format.is_chroma(plane) ? format.chroma_shift_x : 0),
        shift_y_(format.is_chroma(plane) ? format.chroma_shift_y : 0),
        width_(overlay.pixels.size.width) {
    const Levels levels(format);
    const auto kr = static_cast<float>(format.kr);
    const auto kb = static_cast<float>(format.kb);
    if (plane == format.colour_planes()) {
      weights_[kAlpha] = format.top_level();
    } else if (format.model == ColourModel::kRgb) {
      weights_[plane] = format.top_level();
    } else if (plane == 0) {
      const float range = levels.luma_range;
      weights_ = {kr * range, (1 - kr - kb) * range, kb * range, levels.black};
    } else {
      const float range = plane == 1 ? levels.cb_range : levels.cr_range;
      weights_ = {-kr * range, (kr + kb - 1) * range, -kb * range, levels.neutral};
      weights_[plane == 1 ? 2 : 0] += range;
    }
  }

  /// Works out the plane's row that starts at row `y` of the frame.
  void prepare(int y) {
    std::fill_n(levels_ + 0, width_ + 1, 0.0f);
    std::fill_n(alphas_ + 0, width_ + 1, 0.0f);
    const int last = overlay_.top + overlay_.pixels.size.height - 1;
    const float share = shift_y_ == 0 ? 1 : 0.5f;
    for (int row = y; row <= y + shift_y_; ++row) {
      for (int plane = 0; plane <= kAlpha; ++plane) {
        add(overlay_.row(plane, std::min(row, last)), share * weights_[plane], levels_);
      }
      add(overlay_.row(kAlpha, std::min(row, last)), share, alphas_);
    }
    if (shift_x_ == 0) return;
    halve(levels_);
    halve(alphas_);
  }

  /// Premultiplied, from the overlay's left edge.
  const float* levels() const { return levels_; }
  const float* alphas() const { return alphas_; }

 private:
  void add(const float* values, float weight, float* sums) const {
    for (int x = 0, width = width_; x < width; ++x) sums[x] += weight * values[x];
  }

  /// Chroma lies on the even columns.
  void halve(float* values) const {
    values[width_] = values[width_ - 1];
    float before = values[0];
    for (int x = 0; x < width_; x += 2) {
      const float after = values[x + 1];
      values[x / 2] = 0.25f * (before + after) + 0.5f * values[x];
      before = after;
    }
  }

  const Overlay& overlay_;
  int shift_x_;
  int shift_y_;
  int width_;
  std::array<float, 4> weights_{};  ///< The levels that red, green, blue and alpha each add.
  Row levels_{width_};
  Row alphas_{width_};
};

/// Blends some rows of one plane. `part` is the picture's columns under the overlay.
void blend_plane(Target target, const Overlay& overlay, const Picture& part, int plane, Band rows) {
  const PixelFormat& format = part.format;
  const int shift = format.is_chroma(plane) ? format.chroma_shift_y : 0;
  const int width = part.planes[plane].size.width;
  const bool is_straight = format.has_straight_alpha() && plane < format.colour_planes();
  PlaneBlender blender(overlay, format, plane);
  const Row levels(width);
  const Row opacities(width);
  for (int y = rows.first; y < rows.last; y += 1 << shift) {
    blender.prepare(y);
    load_row(target, part, plane, y >> shift, levels);
    if (is_straight) load_row(target, part, format.colour_planes(), y, opacities);
    for (int x = 0; x < width; ++x) {
      const float alpha = blender.alphas()[x];
      if (!is_straight) {
        levels[x] = blender.levels()[x] + (1 - alpha) * levels[x];
      } else if (alpha > 0) {
        const float behind = (1 - alpha) * opacities[x] / format.top_level();
        levels[x] = (blender.levels()[x] + behind * levels[x]) / (alpha + behind);
      }
    }
    store_row(target, levels, part, plane, y >> shift);
  }
}

}  // namespace

SharedOverlay OverlayCache::place(const FramePlan& plan, const ConstImageView& picture,
                                  bool is_in_desert) const {
  if (picture.empty()) return nullptr;
  const auto measure = [&] { return std::make_shared<const Rectangle>(visible_part(picture)); };
  const auto visible = picture.unchanging ? visible_.get(picture, measure) : measure();
  const OverlayPlacement placement(plan.moment, plan.canvas, picture.size, *visible, is_in_desert);
  const auto scale = [&] {
    return std::make_shared<const Overlay>(
        picture, *visible, placement, [&](int rows, const auto& work) {
          for_each_band(plan.threads, rows, [&](Band band) { work(band.first, band.last); });
        });
  };
  return picture.unchanging ? placed_.get({picture, placement}, scale) : scale();
}

SharedPicture composite(const FramePlan& plan, const Picture& picture, const Overlay& overlay) {
  const auto result = std::make_shared<Picture>(plan.pool.acquire(picture.size, picture.format));
  const auto [width, height] = overlay.pixels.size;
  const Picture part = part_of(*result, overlay.left, 0, {width, result->size.height});
  for_each_band(plan.threads, picture.size.height, [&, bottom = overlay.top + height](Band band) {
    copy_rows(picture, *result, band.first, band.last);
    const Band rows{std::max(band.first, overlay.top), std::min(band.last, bottom)};
    if (rows.first >= rows.last) return;
    // The alpha comes last, since blending straight colours needs its old value.
    for (int plane = 0; plane < picture.format.planes(); ++plane)
      blend_plane(plan.target, overlay, part, plane, rows);
  });
  return result;
}

}  // namespace hazegen
