#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "air/air.h"
#include "hazegen/moment.h"
#include "picture/frame.h"

namespace hazegen::reference {

inline constexpr double kPi = std::numbers::pi;

struct Vec2 {
  double x = 0;
  double y = 0;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
inline double length(Vec2 a) { return std::hypot(a.x, a.y); }

using Rgb = Colour;

}  // namespace hazegen::reference

namespace hazegen {

// Beside Colour, so that they are found for it.
inline Colour operator+(Colour a, Colour b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
inline Colour operator*(Colour a, Colour b) { return {a.r * b.r, a.g * b.g, a.b * b.b}; }
inline Colour operator*(Colour a, double scale) { return {a.r * scale, a.g * scale, a.b * scale}; }

}  // namespace hazegen

namespace hazegen::reference {

using hazegen::operator+;
using hazegen::operator*;

template <class Value>
Value mix(Value a, Value b, double t) {
  return a * (1 - t) + b * t;
}
inline double saturate(double x) { return std::clamp(x, 0.0, 1.0); }
inline Rgb saturate(Rgb colour) {
  return {saturate(colour.r), saturate(colour.g), saturate(colour.b)};
}
inline double fract(double x) { return x - std::floor(x); }
inline double step(double edge, double x) { return x < edge ? 0 : 1; }
inline double smoothstep(double from, double to, double x) {
  const double t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// What a scene gives its mirage. The first two pictures start at the frame's row `top`.
struct MirageScene {
  Picture backdrop;   ///< What it reflects, in place of the scene's own rows.
  Picture open;       ///< How much of the ground shows past what stands on it.
  Picture bare_haze;  ///< The scene's haze without those things.
  int top = 0;
};

/// Everything that a frame depends on.
struct Frame {
  const Moment& moment;
  const Params& params;
  const Air& air;
  const Canvas& canvas;
  const InputPictures& inputs;
  double delay = 0;  ///< Seconds after the moment, within its exposure.
  const MirageScene* mirage = nullptr;

  Motion motion(std::string_view rate) const { return moment.motion(rate).after(delay); }
  Travel travel(std::string_view rate) const {
    return {moment.travel(rate).x.after(delay), moment.travel(rate).y.after(delay)};
  }

  /// The same as `uv`, in the world that the anchor carries.
  Vec2 anchored_uv(double column, double row) const {
    const Vec2 centre{0.5, 0.5};
    const AnchorParams& anchor = params.anchor;
    return centre + (uv(column, row) - centre - Vec2{anchor.x, anchor.y}) * (1 / anchor.scale);
  }

  /// u points right and v up, each from 0 to 1.
  Vec2 uv(double column, double row) const {
    return {(column + 0.5) / canvas.size.width, 1 - (row + 0.5) / canvas.size.height};
  }
};

/// Calls a function once for each of so many rows, on any threads.
using ForEachRow = std::function<void(int rows, const std::function<void(int row)>&)>;

/// A ForEachRow on the calling thread.
inline void rows_in_order(int rows, const std::function<void(int row)>& work) {
  for (int row = 0; row < rows; ++row) work(row);
}

/// A value for each pixel.
template <class Value>
class Grid {
 public:
  explicit Grid(Size size) : size_(size), values_(size.area()) {}

  template <class ValueAt>
  static Grid of(Size size, const ForEachRow& for_each_row, const ValueAt& value_at) {
    Grid grid(size);
    for_each_row(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) grid.at(x, y) = value_at(x, y);
    });
    return grid;
  }

  Size size() const { return size_; }

  Value& at(int x, int y) { return values_[static_cast<size_t>(y) * size_.width + x]; }
  /// Outside, the nearest pixel's.
  const Value& at(int x, int y) const {
    return values_[static_cast<size_t>(std::clamp(y, 0, size_.height - 1)) * size_.width +
                   std::clamp(x, 0, size_.width - 1)];
  }

 private:
  Size size_;
  std::vector<Value> values_;
};

}  // namespace hazegen::reference
