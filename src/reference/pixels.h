// Reading and writing the samples of a picture.
#pragma once

#include <array>

#include "reference/maths.h"

namespace hazegen::reference {

/// The one of `count` rows or columns that stands at `index`.
int inside_index(std::int64_t index, std::int64_t count, Edge edge);

/// A sample, anywhere in or outside its plane.
double level(const Picture& picture, int plane, std::int64_t x, std::int64_t y,
             Edge edge = Edge::kClamp);

/// A tent, or Catmull-Rom.
double filter_weight(Filter filter, double distance);

/// Calls visit(column, row, weight) for each sample that the filters give a weight at a point.
template <class Visit>
void for_each_tap(Vec2 point, Filter across, Filter upright, const Visit& visit) {
  for (const double down : {-1, 0, 1, 2}) {
    for (const double right : {-1, 0, 1, 2}) {
      const Vec2 node{std::floor(point.x) + right, std::floor(point.y) + down};
      const double weight =
          filter_weight(across, point.x - node.x) * filter_weight(upright, point.y - node.y);
      if (weight != 0) visit(std::llround(node.x), std::llround(node.y), weight);
    }
  }
}

/// A pixel of a grid at twice its size, by a linear filter.
double upsampled(const Grid<double>& half, int x, int y);

/// How many times a plane is halved, across and down.
inline Size chroma_shift(const PixelFormat& format, int plane) {
  return format.is_chroma(plane) ? Size{format.chroma_shift_x, format.chroma_shift_y} : Size{};
}

/// Luma, blue less luma, and red less luma.
std::array<double, 3> colour_differences(const PixelFormat& format, Rgb colour);

/// Infinity counts as the largest half float, and NaN as 0.
double finite(double value);

/// Divides a premultiplied colour by its alpha. Under half a level of alpha, it is `if_clear`.
inline double unpremultiplied(const PixelFormat& format, double product, double alpha,
                              double if_clear) {
  return alpha > (format.is_float() ? 0.5 / 65536 : 0.5) ? product / alpha : if_clear;
}

/// The level of black in a plane.
double zero_level(const PixelFormat& format, int plane);

/// The level of a display colour in a plane, above that of black.
double level_of(const PixelFormat& format, int plane, Rgb colour);

/// From 0 to 1.
double matte_value(const Picture& matte, int x, int y);

/// Rounds and clamps an integer; a float is stored as it is.
void set_level(const Picture& picture, int plane, int x, int y, double value);

/// The levels that one unit of luma, of blue less luma, or of red less luma takes in its plane.
double levels_per_unit(const PixelFormat& format, int plane);

/// Converts display colours to an opaque picture.
void write_colours(const Grid<Rgb>& colours, const Picture& picture);

}  // namespace hazegen::reference
