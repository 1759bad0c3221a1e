#include "art/overlay.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

namespace hazegen {
namespace {

constexpr PixelFormat kOverlayFormat{
    .model = ColourModel::kRgb, .depth = kFloatDepth, .alpha = true, .premultiplied = true};
constexpr int kAlphaPlane = 3;

template <class Sample>
void read_samples(const ConstImageView::Channel& channel, int y, int first, float scale,
                  std::vector<float>& values) {
  const std::byte* at = channel.row(y) + first * channel.sample_stride;
  for (float& value : values) {
    Sample sample;
    std::memcpy(&sample, at, sizeof sample);
    value = std::isfinite(static_cast<float>(sample)) ? static_cast<float>(sample) * scale : 0;
    at += channel.sample_stride;
  }
}

/// Fills `values` from column `first` on with red, green, blue or alpha, where white is 1.
void read_channel(const ConstImageView& picture, int plane, int y, int first,
                  std::vector<float>& values) {
  const PixelFormat& format = picture.format;
  if (plane == kAlphaPlane && !format.alpha) return std::fill(values.begin(), values.end(), 1.0f);
  const int index = plane == kAlphaPlane ? format.colour_planes() : plane % format.colour_planes();
  const auto read = format.depth == 8   ? read_samples<std::uint8_t>
                    : format.is_float() ? read_samples<float>
                                        : read_samples<std::uint16_t>;
  read(picture.channels[index], y, first, 1 / format.top_level(), values);
  if (plane != kAlphaPlane) return;
  for (float& alpha : values) alpha = std::clamp(alpha, 0.0f, 1.0f);
}

/// The weights that make one of the frame's pixels from a run of the picture's, along one axis.
struct Taps {
  int first = 0;
  std::vector<float> weights;
};

/// A tent as wide as the larger of the two pixels. The picture has `count` pixels, which lie from
/// `start` to `end` in the frame; all but those from `from` up to `to` are clear.
Taps taps_for(int pixel, double start, double end, int count, int from, int to) {
  const double covered = std::min(pixel + 1.0, end) - std::max<double>(pixel, start);
  if (covered <= 0) return {};
  const double step = count / (end - start);
  const double radius = std::max(step, 1.0);
  const double centre = std::clamp((pixel + 0.5 - start) * step - 0.5, 0.0, count - 1.0);
  const auto first = static_cast<int>(std::max(std::floor(centre - radius) + 1, 0.0));
  const auto last = static_cast<int>(std::min<double>(std::ceil(centre + radius), count));
  const auto tent = [&](int i) { return 1 - std::abs(i - centre) / radius; };
  double total = 0;
  for (int i = first; i < last; ++i) total += tent(i);
  Taps taps{std::max(first, from)};
  for (int i = taps.first; i < std::min(last, to); ++i) {
    taps.weights.push_back(static_cast<float>(tent(i) * covered / total));
  }
  return taps;
}

/// Scales a picture's visible part, a row at a time.
class RowScaler {
 public:
  RowScaler(const ConstImageView& picture, const Rectangle& visible,
            const std::vector<Taps>& columns)
      : picture_(picture),
        first_(static_cast<int>(visible.left)),
        columns_(columns),
        alpha_(static_cast<size_t>(visible.right - visible.left)),
        values_(alpha_) {}

  void write(const Taps& rows, const Picture& to, int y) {
    for (std::vector<float>& sum : sums_) sum.assign(alpha_.size(), 0);
    for (int i = 0; i < std::ssize(rows.weights); ++i) add_row(rows.first + i, rows.weights[i]);
    for (int plane = 0; plane <= kAlphaPlane; ++plane) {
      auto* out = to.planes[plane].row<float>(y);
      std::fill_n(out, round_up(to.size.width, kRowAlignment), 0.0f);
      for (const Taps& taps : columns_) {
        int x = taps.first - first_;
        for (const float weight : taps.weights) *out += weight * sums_[plane][x++];
        ++out;
      }
    }
  }

 private:
  void add_row(int y, float weight) {
    read_channel(picture_, kAlphaPlane, y, first_, alpha_);
    for (int plane = 0; plane <= kAlphaPlane; ++plane) {
      read_channel(picture_, plane, y, first_, values_);
      const bool multiplies = plane != kAlphaPlane && picture_.format.has_straight_alpha();
      for (size_t x = 0; x < values_.size(); ++x) {
        sums_[plane][x] += weight * values_[x] * (multiplies ? alpha_[x] : 1);
      }
    }
  }

  const ConstImageView& picture_;
  int first_;
  const std::vector<Taps>& columns_;
  std::vector<float> alpha_;
  std::vector<float> values_;
  std::array<std::vector<float>, 4> sums_;
};

/// The mean alpha within a square, strengthened so that it is whole at a shape's edge.
Picture spread_alpha(const Picture& pixels, int radius) {
  const auto [width, height] = pixels.size;
  Picture halo = Picture::allocate(pixels.size, kGreyFloat);
  std::vector<double> sums(width);
  const auto add_row = [&, columns = width, rows = height](int y, double sign) {
    if (y < 0 || y >= rows) return;
    const float* const alpha = pixels.planes[kAlphaPlane].row<float>(y);
    for (int x = 0; x < columns; ++x) sums[x] += sign * alpha[x];
  };
  const double gain = 3 / std::pow(2 * radius + 1, 2);
  for (int y = 0; y < radius; ++y) add_row(y, 1);
  for (int y = 0; y < height; ++y) {
    add_row(y + radius, 1);
    auto* const out = halo.planes[0].row<float>(y);
    std::fill_n(out, round_up(width, kRowAlignment), 0.0f);
    double sum = 0;
    for (int x = -radius; x < width; ++x) {
      if (x + radius < width) sum += sums[x + radius];
      if (x >= 0) out[x] = static_cast<float>(std::clamp(sum * gain, 0.0, 1.0));
      if (x >= radius) sum -= sums[x - radius];
    }
    add_row(y - radius, -1);
  }
  return halo;
}

}  // namespace

Rectangle visible_part(const ConstImageView& picture) {
  const auto [width, height] = picture.size;
  Rectangle part{1.0 * width, 1.0 * height, 0, 0};
  std::vector<float> alpha(width);
  const auto shows = [](float value) { return value > 0; };
  for (int y = 0; y < height; ++y) {
    read_channel(picture, kAlphaPlane, y, 0, alpha);
    const auto left = std::find_if(alpha.begin(), alpha.end(), shows) - alpha.begin();
    if (left == width) continue;
    const auto right = alpha.rend() - std::find_if(alpha.rbegin(), alpha.rend(), shows);
    part = {std::min(part.left, static_cast<double>(left)), std::min<double>(part.top, y),
            std::max(part.right, static_cast<double>(right)), y + 1.0};
  }
  return part.right > 0 ? part : Rectangle{};
}

Overlay::Overlay(const ConstImageView& picture, const Rectangle& visible,
                 const OverlayPlacement& placement, const ForRows& for_rows)
    : distance(placement.distance) {
  const Rectangle& whole = placement.whole;
  if (visible.right == 0 || whole.right <= whole.left || whole.bottom <= whole.top) return;
  // The frame's pixels that the visible part, the filter and the halo reach, along one axis.
  const auto span = [&](double start, double end, int count, double from, double to, int limit) {
    const double texel = (end - start) / count;
    const double margin = std::max(texel, 1.0) + placement.halo;
    const auto index = [&](double at) {
      return static_cast<int>(std::clamp<double>(at, 0, limit));
    };
    return std::pair{index(start + from * texel - margin) & ~1,
                     index(start + to * texel + margin + 1)};
  };
  const Size size = picture.size;
  const auto across =
      span(whole.left, whole.right, size.width, visible.left, visible.right, placement.frame.width);
  const auto down = span(whole.top, whole.bottom, size.height, visible.top, visible.bottom,
                         placement.frame.height);
  if (across.second <= across.first || down.second <= down.first) return;
  left = across.first;
  top = down.first;
  pixels = Picture::allocate({across.second - left, down.second - top}, kOverlayFormat);

  std::vector<Taps> columns;
  for (int x = left; x < across.second; ++x) {
    columns.push_back(taps_for(x, whole.left, whole.right, size.width,
                               static_cast<int>(visible.left), static_cast<int>(visible.right)));
  }
  for_rows(pixels.size.height, [&](int first, int last) {
    RowScaler scaler(picture, visible, columns);
    for (int y = first; y < last; ++y) {
      scaler.write(taps_for(top + y, whole.top, whole.bottom, size.height,
                            static_cast<int>(visible.top), static_cast<int>(visible.bottom)),
                   pixels, y);
    }
  });
  if (placement.halo > 0) halo = spread_alpha(pixels, placement.halo);
}

}  // namespace hazegen
