#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

/// What a plane holds of a colour, before scaling to levels.
double component(const PixelFormat& format, int plane, Rgb colour) {
  const Rgb shown = saturate(colour);
  if (format.model == ColourModel::kRgb) return std::array{shown.r, shown.g, shown.b}[plane];
  return colour_differences(format, shown)[plane];
}

/// Subsampled chroma lies on the left column of a pair, and midway between its rows.
double sited_component(const Grid<Rgb>& colours, const PixelFormat& format, int plane, int x,
                       int y) {
  const auto [wide, tall] = chroma_shift(format, plane);
  double sum = 0;
  for (const int down : {0, tall}) {
    for (const int right : {-wide, 0, 0, wide}) {
      sum += component(format, plane, colours.at((x << wide) + right, (y << tall) + down));
    }
  }
  return sum / 8;
}

}  // namespace

int inside_index(std::int64_t index, std::int64_t count, Edge edge) {
  const auto modulo = [&](std::int64_t period) { return (index % period + period) % period; };
  switch (edge) {
    case Edge::kClamp: index = std::clamp<std::int64_t>(index, 0, count - 1); break;
    case Edge::kWrap: index = modulo(count); break;
    case Edge::kMirror:
      index = std::min(modulo(2 * count), 2 * count - 1 - modulo(2 * count));
      break;
  }
  return static_cast<int>(index);
}

double level(const Picture& picture, int plane, std::int64_t x, std::int64_t y, Edge edge) {
  const Plane& samples = picture.planes[plane];
  const int column = inside_index(x, samples.size.width, edge);
  const int row = inside_index(y, samples.size.height, edge);
  if (picture.format.is_float()) return samples.row<float>(row)[column];
  return picture.format.depth == 8 ? samples.row(row)[column]
                                   : samples.row<std::uint16_t>(row)[column];
}

double filter_weight(Filter filter, double distance) {
  const double d = std::abs(distance);
  if (filter == Filter::kLinear) return std::max(0.0, 1 - d);
  return d < 1 ? 1 + d * d * (1.5 * d - 2.5) : d < 2 ? 2 + d * (-4 + d * (2.5 - 0.5 * d)) : 0;
}

double upsampled(const Grid<double>& half, int x, int y) {
  double sum = 0;
  for_each_tap({x / 2.0 - 0.25, y / 2.0 - 0.25}, Filter::kLinear, Filter::kLinear,
               [&](std::int64_t i, std::int64_t j, double weight) {
                 sum += weight * half.at(static_cast<int>(i), static_cast<int>(j));
               });
  return sum;
}

std::array<double, 3> colour_differences(const PixelFormat& format, Rgb colour) {
  const double luma =
      format.kr * colour.r + (1 - format.kr - format.kb) * colour.g + format.kb * colour.b;
  return {luma, colour.b - luma, colour.r - luma};
}

double finite(double value) {
  return std::isnan(value) ? 0 : std::isinf(value) ? std::copysign(65504, value) : value;
}

double zero_level(const PixelFormat& format, int plane) {
  const double black = format.full_range ? 0 : 16;
  return format.is_float() ? 0
                           : (format.is_chroma(plane) ? 128 : black) * std::exp2(format.depth - 8);
}

double level_of(const PixelFormat& format, int plane, Rgb colour) {
  return levels_per_unit(format, plane) * component(format, plane, colour);
}

double matte_value(const Picture& matte, int x, int y) {
  const double value = level(matte, 0, x, y) / matte.format.top_level();
  return std::isnan(value) ? 0 : saturate(value);
}

void set_level(const Picture& picture, int plane, int x, int y, double value) {
  const double rounded = std::nearbyint(std::clamp<double>(value, 0, picture.format.top_level()));
  if (picture.format.is_float()) {
    picture.planes[plane].row<float>(y)[x] = static_cast<float>(value);
  } else if (picture.format.depth == 8) {
    picture.planes[plane].row(y)[x] = static_cast<std::uint8_t>(rounded);
  } else {
    picture.planes[plane].row<std::uint16_t>(y)[x] = static_cast<std::uint16_t>(rounded);
  }
}

double levels_per_unit(const PixelFormat& format, int plane) {
  const double video_range = (format.is_chroma(plane) ? 224 : 219) * std::exp2(format.depth - 8);
  const double range = format.full_range ? format.top_level() : video_range;
  if (!format.is_chroma(plane)) return range;
  return range / (2 * (1 - (plane == 1 ? format.kb : format.kr)));
}

void write_colours(const Grid<Rgb>& colours, const Picture& picture) {
  const PixelFormat& format = picture.format;
  for (int plane = 0; plane < format.planes(); ++plane) {
    const double zero = zero_level(format, plane);
    const double scale = levels_per_unit(format, plane);
    const bool is_alpha = plane == format.colour_planes();
    const Size size = picture.planes[plane].size;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        set_level(picture, plane, x, y,
                  is_alpha ? format.top_level()
                           : zero + scale * sited_component(colours, format, plane, x, y));
      }
    }
  }
}

}  // namespace hazegen::reference
