#include "kernels/texture.h"

#include <algorithm>
#include <cstring>

namespace hazegen {
namespace {

int index_inside(int index, int count, Edge edge) {
  if (edge == Edge::kClamp) return std::clamp(index, 0, count - 1);
  const int period = edge == Edge::kMirror ? 2 * count : count;
  // The border is narrow, so for all but tiny pictures this is quicker than a division.
  while (index < 0) index += period;
  while (index >= period) index -= period;
  return index < count ? index : period - 1 - index;
}

template <class Texel>
void extend_row(Texel* row, int width, Edge edge) {
  for (int x = -Texture::kLeft; x < 0; ++x) row[x] = row[index_inside(x, width, edge)];
  for (int x = width; x < width + Texture::kRight; ++x) row[x] = row[index_inside(x, width, edge)];
}

}  // namespace

TexturePool::TexturePool(Size size, bool words, Edge edge)
    : size_(size),
      words_(words),
      edge_(edge),
      pool_({Texture::kLeft + size.width + Texture::kRight,
             Texture::kAbove + size.height + Texture::kBelow},
            {.model = ColourModel::kGrey, .depth = words ? 16 : 8}) {}

TexturePool::Lease TexturePool::acquire() const {
  Picture memory = pool_.acquire();
  const Plane& whole = memory.planes[0];
  const Plane inside{whole.row(Texture::kAbove) + Texture::kLeft * (words_ ? 2 : 1), whole.stride,
                     size_};
  return {{.plane = inside, .words = words_, .edge = edge_}, std::move(memory)};
}

void extend_sideways(const Texture& texture, int y) {
  const Plane& plane = texture.plane;
  if (texture.words) {
    extend_row(plane.row<std::int16_t>(y), plane.size.width, texture.edge);
  } else {
    extend_row(plane.row(y), plane.size.width, texture.edge);
  }
}

void extend_vertically(const Texture& texture) {
  const Plane& plane = texture.plane;
  const int height = plane.size.height;
  const int left = Texture::kLeft * (texture.words ? 2 : 1);
  const auto copy_row = [&](int y) {
    std::memcpy(plane.row(y) - left, plane.row(index_inside(y, height, texture.edge)) - left,
                plane.stride);
  };
  for (int y = -Texture::kAbove; y < 0; ++y) copy_row(y);
  for (int y = height; y < height + Texture::kBelow; ++y) copy_row(y);
}

}  // namespace hazegen
