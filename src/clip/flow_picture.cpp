#include "clip/flow_picture.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace hazegen {
namespace {

std::span<const float> flow_row(const Picture& flow, int axis, int y) {
  return {flow.planes[axis].row<float>(y), static_cast<size_t>(flow.size.width)};
}

template <class Sample>
void write_flow_levels(const Picture& flow, double range, const Picture& colours) {
  const float top = colours.format.top_level();
  const auto scale = static_cast<float>(top / 2 / range);
  const auto level = [=](float shift) {
    return static_cast<Sample>(std::clamp(shift * scale + (top + 1) / 2, 0.0F, top));
  };
  for (int y = 0; y < flow.size.height; ++y) {
    for (const int axis : {0, 1}) {
      std::ranges::transform(flow_row(flow, axis, y), colours.planes[axis].row<Sample>(y), level);
    }
    std::fill_n(colours.planes[2].row<Sample>(y), flow.size.width, level(0));
  }
}

}  // namespace

Picture flow_as_colours(const Picture& flow, double range, const PixelFormat& format) {
  Picture colours = Picture::allocate(flow.size, format);
  const auto write =
      format.depth == 8 ? write_flow_levels<std::uint8_t> : write_flow_levels<std::uint16_t>;
  write(flow, range, colours);
  return colours;
}

double largest_displacement(const Picture& flow) {
  // By columns, since the compiler vectorises no maximum along a row of floats.
  std::vector<float> peaks(flow.size.width);
  for (int y = 0; y < flow.size.height; ++y) {
    for (const int axis : {0, 1}) {
      std::ranges::transform(
          peaks, flow_row(flow, axis, y), peaks.begin(),
          [](float peak, float shift) { return std::max(peak, std::abs(shift)); });
    }
  }
  return std::ranges::max(peaks);
}

}  // namespace hazegen
