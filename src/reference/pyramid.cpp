#include "reference/pyramid.h"

#include <span>

#include "reference/optics.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

/// A filter's weight for the sample at `node`, with enough of the linear filter's second difference
/// to bring its variance up to this.
double widened_weight(Filter filter, double variance, double at, double node) {
  const double own = filter == Filter::kLinear ? fract(at) * (1 - fract(at)) : 0;
  const auto tent = [&](double aside) { return filter_weight(Filter::kLinear, at - node + aside); };
  return filter_weight(filter, at - node) +
         std::max(variance - own, 0.0) * ((tent(-1) + tent(1)) / 2 - tent(0));
}

}  // namespace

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
  constexpr std::array kWideBinomial{1.0 / 32, 5.0 / 32, 10.0 / 32, 10.0 / 32, 5.0 / 32, 1.0 / 32};
  levels_.push_back({std::move(plane), 1, std::sqrt(0.5)});
  if (!is_soft) return;

  // In samples². A level's sigma includes that of the linear filter that reads it.
  double variance = 1.25;
  levels_.push_back(
      {filtered(levels_[0].texels, kWideBinomial, 2), 2, std::sqrt(variance + 4.0 / 6)});
  variance += 4;
  levels_.push_back({filtered(levels_[1].texels, kBinomial, 1), 2, std::sqrt(variance + 4.0 / 6)});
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

double Pyramid::sample_level(const Level& level, Vec2 point, double sigma, double blur) const {
  const bool is_sharpest = &level == levels_.data();
  const Filter filter = is_sharpest ? frame_.params.optics.filter : Filter::kLinear;
  const double variance = is_sharpest ? std::pow(std::min(sigma, level.sigma), 2) : 0;
  const auto interpolate = [&](double aside, Filter across, double variance_across) {
    const Vec2 half{0.5, 0.5};
    const Vec2 at = (point + half + Vec2{aside / shrink_, 0}) * (1 / level.texel) - half;
    double sum = 0;
    for (const double down : {-1, 0, 1, 2}) {
      for (const double right : {-1, 0, 1, 2}) {
        const Vec2 node{std::floor(at.x) + right, std::floor(at.y) + down};
        const double weight = widened_weight(across, variance_across, at.x, node.x) *
                              widened_weight(filter, variance, at.y, node.y);
        if (weight != 0)
          sum += weight * texel_at(level.texels, std::llround(node.x), std::llround(node.y));
      }
    }
    return sum;
  };
  // A blur's taps are linear along the row.
  return blurred(frame_, blur, interpolate(0, filter, variance),
                 [&](double aside) { return interpolate(aside, Filter::kLinear, 0); });
}

double Pyramid::sample(Vec2 point, double sigma, double blur) const {
  const auto softer =
      std::ranges::upper_bound(levels_.begin() + 1, levels_.end(), sigma, {}, &Level::sigma);
  const Level& sharper = *(softer - 1);
  const double first = sample_level(sharper, point, sigma, blur);
  if (softer == levels_.end() || sigma <= sharper.sigma) return first;
  return mix(first, sample_level(*softer, point, sigma, blur),
             (sigma - sharper.sigma) / (softer->sigma - sharper.sigma));
}

}  // namespace hazegen::reference
