#include "reference/pyramid.h"

#include <span>

#include "reference/optics.h"
#include "reference/pixels.h"

namespace hazegen::reference {

Pyramid::Pyramid(const Frame& frame, Grid<double> plane, int shrink, Edge edge, bool is_soft)
    : frame_(frame), shrink_(shrink), edge_(edge) {
  const auto filtered = [&](const Grid<double>& from, std::span<const double> weights, int step) {
    const Size size{(from.size().width + step - 1) / step, (from.size().height + step - 1) / step};
    const auto count = static_cast<int>(weights.size());
    const int first = -(count - 1) / 2;
    Grid<double> to(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        for (int tap = 0; tap < count * count; ++tap) {
          to.at(x, y) +=
              weights[tap % count] * weights[tap / count] *
              texel_at(from, x * step + first + tap % count, y * step + first + tap / count);
        }
      }
    }
    return to;
  };
  constexpr std::array kBinomial{1.0 / 16, 4.0 / 16, 6.0 / 16, 4.0 / 16, 1.0 / 16};
  constexpr std::array kBox{0.5, 0.5};
  levels_.push_back({std::move(plane), 1, 0});
  if (!is_soft) return;

  // In samples². A level's sigma includes that of the linear filter that reads it.
  double variance = 1;
  levels_.push_back({filtered(levels_[0].texels, kBinomial, 1), 1, std::sqrt(variance + 1.0 / 6)});
  while (levels_.size() < 10) {
    const Level& last = levels_.back();
    if (std::max(last.texels.size().width, last.texels.size().height) <= 4) break;
    const double texel = 2 * last.texel;
    variance += last.texel * last.texel / 4 + texel * texel;
    levels_.push_back({filtered(filtered(last.texels, kBox, 2), kBinomial, 1), texel,
                       std::sqrt(variance + texel * texel / 6)});
  }
}

std::vector<double> Pyramid::sigmas() const {
  std::vector<double> all;
  for (const Level& level : levels_) all.push_back(level.sigma);
  return all;
}

double Pyramid::texel_at(const Grid<double>& texels, std::int64_t x, std::int64_t y) const {
  return texels.at(inside_index(x, texels.size().width, edge_),
                   inside_index(y, texels.size().height, edge_));
}

double Pyramid::sample_level(const Level& level, Vec2 point, double blur) const {
  const Filter filter = level.sigma == 0 ? frame_.params.optics.filter : Filter::kLinear;
  const auto interpolate = [&](double aside, Filter across) {
    const Vec2 half{0.5, 0.5};
    double sum = 0;
    for_each_tap((point + half + Vec2{aside / shrink_, 0}) * (1 / level.texel) - half, across,
                 filter, [&](std::int64_t x, std::int64_t y, double weight) {
                   sum += weight * texel_at(level.texels, x, y);
                 });
    return sum;
  };
  // A blur's taps are linear along the row.
  return blurred(frame_, blur, interpolate(0, filter),
                 [&](double aside) { return interpolate(aside, Filter::kLinear); });
}

double Pyramid::sample(Vec2 point, double sigma, double blur) const {
  const auto softer = std::ranges::upper_bound(levels_, sigma, {}, &Level::sigma);
  const Level& sharper = *(softer - 1);
  if (softer == levels_.end() || sigma == sharper.sigma) return sample_level(sharper, point, blur);
  const double t = (sigma - sharper.sigma) / (softer->sigma - sharper.sigma);
  return mix(sample_level(sharper, point, blur), sample_level(*softer, point, blur),
             sharper.sigma == 0 ? t * t : t);
}

}  // namespace hazegen::reference
