#include "reference/warp.h"

#include "reference/optics.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

/// A tent, or Catmull-Rom.
double filter_weight(Filter filter, double distance) {
  const double d = std::abs(distance);
  if (filter == Filter::kLinear) return std::max(0.0, 1 - d);
  return d < 1 ? 1 + d * d * (1.5 * d - 2.5) : d < 2 ? 2 + d * (-4 + d * (2.5 - 0.5 * d)) : 0;
}

/// Infinity counts as the largest half float, and NaN as 0.
double finite(double value) {
  return std::isnan(value) ? 0 : std::isinf(value) ? std::copysign(65504, value) : value;
}

/// One sample of a plane, and the flow over the pixels that it covers.
class Site {
 public:
  Site(const Frame& frame, const Picture& clean, const Grid<Flow>& flows, int plane, int x, int y)
      : frame_(frame),
        clean_(clean),
        x_(x),
        y_(y),
        wide_(clean.format.is_chroma(plane) ? clean.format.chroma_shift_x : 0),
        tall_(clean.format.is_chroma(plane) ? clean.format.chroma_shift_y : 0) {
    for (const int down : {0, tall_}) {
      for (const int right : {0, wide_}) {
        const Flow& flow = flows.at((x << wide_) + right, (y << tall_) + down);
        offset_ = offset_ + flow.offset * 0.25;
        blur_ += flow.blur * 0.25;
      }
    }
  }

  bool is_unmoved() const { return offset_.x == 0 && offset_.y == 0 && blur_ == 0; }

  /// The plane where this site looks, with the flow scaled. Alpha weighs the colours.
  double look(int plane, double scale) const {
    const int alpha_plane = clean_.format.colour_planes();
    const auto own = [&](std::int64_t i, std::int64_t j) { return texel(plane, i, j); };
    if (!clean_.format.has_straight_alpha() || plane == alpha_plane) return sample(own, scale);

    const auto alpha = [&](std::int64_t i, std::int64_t j) { return texel(alpha_plane, i, j); };
    const auto product = [&](std::int64_t i, std::int64_t j) { return own(i, j) * alpha(i, j); };
    const double cover = sample(alpha, scale);
    const double clear = clean_.format.is_float() ? 0.5 / 65536 : 0.5;
    return cover > clear ? sample(product, scale) / cover : own(x_, y_);
  }

 private:
  /// On this site's grid: there, luma is the mean of the pixels that a chroma sample covers.
  double texel(int plane, std::int64_t i, std::int64_t j) const {
    if (plane > 0 || wide_ + tall_ == 0)
      return finite(level(clean_, plane, i, j, frame_.params.optics.edge));
    const Size grid = clean_.planes[1].size;
    const int left = inside_index(i, grid.width, frame_.params.optics.edge) << wide_;
    const int top = inside_index(j, grid.height, frame_.params.optics.edge) << tall_;
    return (level(clean_, 0, left, top) + level(clean_, 0, left + wide_, top) +
            level(clean_, 0, left, top + tall_) + level(clean_, 0, left + wide_, top + tall_)) /
           4;
  }

  template <class Texel>
  double sample(const Texel& texel_at, double scale) const {
    const auto interpolate = [&](Vec2 aside, Filter across, Filter upright) {
      const Vec2 pixels = offset_ * scale + aside;
      const Vec2 point{x_ + pixels.x / (1 << wide_), y_ + pixels.y / (1 << tall_)};
      double sum = 0;
      for (const double down : {-1, 0, 1, 2}) {
        for (const double right : {-1, 0, 1, 2}) {
          const Vec2 node{std::floor(point.x) + right, std::floor(point.y) + down};
          const double weight =
              filter_weight(across, point.x - node.x) * filter_weight(upright, point.y - node.y);
          if (weight != 0) sum += weight * texel_at(std::llround(node.x), std::llround(node.y));
        }
      }
      return sum;
    };
    // A blur's taps are linear along the axes on which they are spread.
    const Filter filter = frame_.params.optics.filter;
    const Filter upright =
        frame_.params.optics.blur_shape == BlurShape::kRound ? Filter::kLinear : filter;
    return blurred(frame_, blur_, interpolate({}, filter, filter),
                   [&](Vec2 aside) { return interpolate(aside, Filter::kLinear, upright); });
  }

  const Frame& frame_;
  const Picture& clean_;
  int x_;
  int y_;
  int wide_;
  int tall_;
  Vec2 offset_;
  double blur_ = 0;
};

}  // namespace

double warped_level(const Frame& frame, const Picture& clean, const Grid<Flow>& flows, int plane,
                    int x, int y) {
  const Params& params = frame.params;
  const PixelFormat& format = clean.format;
  const Site site(frame, clean, flows, plane, x, y);
  if (site.is_unmoved()) return level(clean, plane, x, y);
  if (format.model == ColourModel::kRgb && plane < 3)
    return site.look(plane, dispersed(params, plane));
  if (!format.is_chroma(plane) || params.optics.dispersion == 0) return site.look(plane, 1);

  // Luma follows green. Cb becomes what makes blue right, and Cr red.
  const double scale = dispersed(params, plane == 1 ? 2 : 0);
  const double luma_change = site.look(0, scale) - site.look(0, 1);
  return site.look(plane, scale) +
         luma_change / levels_per_unit(format, 0) * levels_per_unit(format, plane);
}

}  // namespace hazegen::reference
