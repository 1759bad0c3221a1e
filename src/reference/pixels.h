// Reading and writing the samples of a picture.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// The one of `count` rows or columns that stands at `index`.
int inside_index(std::int64_t index, std::int64_t count, Edge edge);

/// A sample, anywhere in or outside its plane.
double level(const Picture& picture, int plane, std::int64_t x, std::int64_t y,
             Edge edge = Edge::kClamp);

/// From 0 to 1, wrapping round the edges.
double matte_value(const Picture& matte, int x, int y);

/// Rounds and clamps an integer; a float is stored as it is.
void set_level(const Picture& picture, int plane, int x, int y, double value);

/// The levels that one unit of luma, of blue less luma, or of red less luma takes in its plane.
double levels_per_unit(const PixelFormat& format, int plane);

/// Converts display colours to an opaque picture.
void write_colours(const Grid<Rgb>& colours, const Picture& picture);

}  // namespace hazegen::reference
