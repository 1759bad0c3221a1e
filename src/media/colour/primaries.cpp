#include "media/colour/primaries.h"

namespace hazegen {
namespace {

ColourMatrix inverse_of(const ColourMatrix& matrix) {
  const auto cofactor = [&](int row, int column) {
    const auto at = [&](int down, int across) {
      return matrix[(row + down) % 3][(column + across) % 3];
    };
    return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
  };
  float determinant = 0;
  for (int i = 0; i < 3; ++i) determinant += matrix[0][i] * cofactor(0, i);
  ColourMatrix inverse{};
  for (int i = 0; i < 9; ++i) inverse[i / 3][i % 3] = cofactor(i % 3, i / 3) / determinant;
  return inverse;
}

Picture multiplied_by(const ColourMatrix& matrix, const Picture& light) {
  Picture result = Picture::allocate(light.size, light.format);
  for (int y = 0; y < light.size.height; ++y) {
    const auto* const red = light.planes[0].row<float>(y);
    const auto* const green = light.planes[1].row<float>(y);
    const auto* const blue = light.planes[2].row<float>(y);
    for (int i = 0; i < 3; ++i) {
      const auto [r, g, b] = matrix[i];
      auto* const out = result.planes[i].row<float>(y);
      for (int x = 0; x < light.size.width; ++x) out[x] = r * red[x] + g * green[x] + b * blue[x];
    }
  }
  if (light.format.alpha) {
    copy_rows(light.planes[3], result.planes[3], sizeof(float), 0, light.size.height);
  }
  return result;
}

}  // namespace

Picture change_primaries(const Picture& light, const std::optional<ColourMatrix>& from,
                         const std::optional<ColourMatrix>& to) {
  if (from == to) return light;
  const Picture bt709 = from ? multiplied_by(*from, light) : light;
  return to ? multiplied_by(inverse_of(*to), bt709) : bt709;
}

}  // namespace hazegen
