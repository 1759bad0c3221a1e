#include "kernels/texture.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <numeric>
#include <vector>

namespace hazegen {
namespace {

/// Fills `border` items past the end of `count`. With a reverse iterator, it fills before the
/// start.
template <class Iterator>
void extend(Iterator first, int count, int border, Edge edge) {
  const Iterator end = first + count;
  if (edge == Edge::kClamp) {
    std::fill_n(end, border, *(end - 1));
    return;
  }
  // A border wider than the picture goes on from what has been filled.
  for (int done = 0; done < border; done += count) {
    const Iterator next = end + done;
    const int length = std::min(count, border - done);
    if (edge == Edge::kMirror) {
      std::reverse_copy(next - length, next, next);
    } else {
      std::copy_n(first, length, next);
    }
  }
}

template <class Item>
void extend_both_ends(Item* items, int count, int before, int after, Edge edge) {
  extend(items, count, after, edge);
  extend(std::reverse_iterator(items + count), count, before, edge);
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
    extend_both_ends(plane.row<std::int16_t>(y), plane.size.width, Texture::kLeft, Texture::kRight,
                     texture.edge);
  } else {
    extend_both_ends(plane.row(y), plane.size.width, Texture::kLeft, Texture::kRight, texture.edge);
  }
}

void extend_vertically(const Texture& texture) {
  const Plane& plane = texture.plane;
  const int height = plane.size.height;
  const int left = Texture::kLeft * (texture.words ? 2 : 1);
  std::vector<int> rows(Texture::kAbove + height + Texture::kBelow);
  int* const row_at = rows.data() + Texture::kAbove;
  std::iota(row_at, row_at + height, 0);
  extend_both_ends(row_at, height, Texture::kAbove, Texture::kBelow, texture.edge);
  const auto copy_row = [&](int y) {
    std::memcpy(plane.row(y) - left, plane.row(row_at[y]) - left, plane.stride);
  };
  for (int y = -Texture::kAbove; y < 0; ++y) copy_row(y);
  for (int y = height; y < height + Texture::kBelow; ++y) copy_row(y);
}

}  // namespace hazegen
