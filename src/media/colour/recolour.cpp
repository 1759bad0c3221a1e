#include "media/colour/recolour.h"

#include <algorithm>
#include <array>
#include <vector>

namespace hazegen {
namespace {

using ColourMatrix = std::array<std::array<double, 3>, 3>;
constexpr ColourMatrix kSameColours{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// A stored sample is zero + scale * value, for a value from 0 to 1, or within 0.5 of 0 in chroma.
struct Levels {
  float zero;
  float scale;
};

Levels levels_of(const PixelFormat& format, int plane) {
  if (format.depth == 32) return {0, 1};
  const auto step = static_cast<float>(1 << (format.depth - 8));
  const bool full = format.full_range || plane == format.colour_planes();
  if (format.is_chroma(plane)) return {128 * step, full ? 256 * step - 1 : 224 * step};
  return full ? Levels{0, 256 * step - 1} : Levels{16 * step, 219 * step};
}

ColourMatrix matrix_to_rgb(const PixelFormat& format) {
  if (format.model == ColourModel::kRgb) return kSameColours;
  if (format.model == ColourModel::kGrey) return {{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
  const double red = 2 * (1 - format.kr);
  const double blue = 2 * (1 - format.kb);
  const double kg = 1 - format.kr - format.kb;
  return {{{1, 0, red}, {1, -blue * format.kb / kg, -red * format.kr / kg}, {1, blue, 0}}};
}

ColourMatrix matrix_from_rgb(const PixelFormat& format) {
  if (format.model == ColourModel::kRgb) return kSameColours;
  const double red = 2 * (1 - format.kr);
  const double blue = 2 * (1 - format.kb);
  const double kg = 1 - format.kr - format.kb;
  return {{{format.kr, kg, format.kb},
           {-format.kr / blue, -kg / blue, 0.5},
           {0.5, -kg / red, -format.kb / red}}};
}

ColourMatrix matrix_between(const PixelFormat& from, const PixelFormat& to) {
  const ColourMatrix first = matrix_to_rgb(from);
  const ColourMatrix second = matrix_from_rgb(to);
  ColourMatrix product{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      for (int i = 0; i < 3; ++i) product[row][column] += second[row][i] * first[i][column];
    }
  }
  return product;
}

template <class Visit>
void visit_row(const Picture& picture, int plane, int y, const Visit& visit) {
  switch (picture.format.bytes_per_sample()) {
    case 1: return visit(picture.planes[plane].row<std::uint8_t>(y));
    case 2: return visit(picture.planes[plane].row<std::uint16_t>(y));
    default: return visit(picture.planes[plane].row<float>(y));
  }
}

void load_values(const Picture& picture, int plane, int y, std::vector<float>& values) {
  const Levels levels = levels_of(picture.format, plane);
  const float factor = 1 / levels.scale;
  values.resize(picture.planes[plane].size.width);
  visit_row(picture, plane, y, [&](const auto* samples) {
    for (size_t x = 0; x < values.size(); ++x) {
      values[x] = (static_cast<float>(samples[x]) - levels.zero) * factor;
    }
  });
}

void store_values(const std::vector<float>& values, const Picture& picture, int plane, int y) {
  const Levels levels = levels_of(picture.format, plane);
  const auto most = static_cast<float>((1 << picture.format.depth) - 1);
  const float offset = levels.zero + 0.5F;
  const float* const from = values.data();
  const size_t count = values.size();
  visit_row(picture, plane, y, [=]<class Sample>(Sample* samples) {
    for (size_t x = 0; x < count; ++x) {
      // In this order NaN becomes 0.
      const float level = std::min(most, std::max(0.F, from[x] * levels.scale + offset));
      samples[x] = static_cast<Sample>(static_cast<int>(level));
    }
  });
}

void apply_alpha(std::vector<float>& values, const std::vector<float>& alpha, AlphaUse use) {
  if (use == AlphaUse::kMultiply) {
    for (size_t x = 0; x < values.size(); ++x) values[x] *= alpha[x];
  } else if (use == AlphaUse::kDivide) {
    for (size_t x = 0; x < values.size(); ++x) values[x] /= std::max(alpha[x], 1e-6F);
  }
}

void mix_values(const std::array<std::vector<float>, 3>& from, const std::array<double, 3>& weights,
                std::vector<float>& mixed) {
  const std::array w{static_cast<float>(weights[0]), static_cast<float>(weights[1]),
                     static_cast<float>(weights[2])};
  mixed.resize(from[0].size());
  for (size_t x = 0; x < mixed.size(); ++x) {
    mixed[x] = w[0] * from[0][x] + w[1] * from[1][x] + w[2] * from[2][x];
  }
}

}  // namespace

bool planes_correspond(const PixelFormat& a, const PixelFormat& b) {
  return a.model == b.model && (a.model != ColourModel::kYuv || (a.kr == b.kr && a.kb == b.kb));
}

Picture recolour(const Picture& picture, const PixelFormat& format, AlphaUse use) {
  const PixelFormat& from = picture.format;
  Picture result = Picture::allocate(picture.size, format);
  const bool mixes = !planes_correspond(from, format);
  const ColourMatrix matrix = matrix_between(from, format);
  std::vector<float> alpha(picture.size.width, 1);
  std::vector<float> mixed;
  std::array<std::vector<float>, 3> values;
  values.fill(std::vector<float>(picture.size.width));

  for (int y = 0; y < picture.size.height; ++y) {
    if (from.alpha) load_values(picture, from.colour_planes(), y, alpha);
    if (format.alpha) store_values(alpha, result, format.colour_planes(), y);
    for (int i = 0; i < from.colour_planes() && y < picture.planes[i].size.height; ++i) {
      load_values(picture, i, y, values[i]);
      if (from.alpha) apply_alpha(values[i], alpha, use);
    }
    for (int i = 0; i < format.colour_planes() && y < result.planes[i].size.height; ++i) {
      if (mixes) mix_values(values, matrix[i], mixed);
      store_values(mixes ? mixed : values[i], result, i, y);
    }
  }
  return result;
}

}  // namespace hazegen
