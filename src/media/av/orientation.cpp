#include "media/av/orientation.h"

#include <cmath>
#include <cstring>

#include "media/av/filter_graph.h"
#include "media/av/frame_view.h"

namespace hazegen::av {

Orientation Orientation::of(const AVFrame& frame) {
  const auto stated = side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
  std::array<std::int32_t, 9> matrix{};
  if (stated.size() < sizeof matrix) return {};
  std::memcpy(matrix.data(), stated.data(), sizeof matrix);
  // The matrix takes a stored (x, y) to the shown (ax + cy, bx + dy).
  const double a = matrix[0];
  const double b = matrix[1];
  const double c = matrix[3];
  const double d = matrix[4];
  constexpr int kFlips[2][2] = {{1, 4}, {2, 3}};
  constexpr int kTurns[2][2] = {{5, 8}, {6, 7}};
  if (std::abs(b) > std::abs(a)) return {kTurns[c < 0 ? 1 : 0][b < 0 ? 1 : 0]};
  return {kFlips[a < 0 ? 1 : 0][d < 0 ? 1 : 0]};
}

// Plane by plane, so that no filter needs to know the format.
Picture turned_upright(const Picture& picture, Orientation orientation) {
  if (orientation.is_upright()) return picture;
  constexpr const char* kFilters[] = {
      "hflip",           "hflip,vflip",          "vflip",           "transpose=cclock_flip",
      "transpose=clock", "transpose=clock_flip", "transpose=cclock"};
  Picture result{.format = picture.format};
  auto planes = std::make_shared<std::array<Picture, 4>>();
  for (int i = 0; i < picture.format.planes(); ++i) {
    Picture grey = plane_as_grey(picture, i);
    grey.format.depth = 8 * grey.format.bytes_per_sample();
    (*planes)[i] =
        as_picture(filtered(*as_frame(grey), kFilters[orientation.exif - 2]), grey.format);
    result.planes[i] = (*planes)[i].planes[0];
  }
  result.size = result.planes[0].size;
  result.storage = std::move(planes);
  return result;
}

}  // namespace hazegen::av
