#include "kernels/sampling/texture.h"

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

PixelFormat format_of(TexelType type) {
  constexpr std::array kDepths{8, 16, kFloatDepth};
  return {.model = ColourModel::kGrey, .depth = kDepths[static_cast<size_t>(type)]};
}

int left_border_bytes(TexelType type) {
  return Texture::kLeft * format_of(type).bytes_per_sample();
}

}  // namespace

Texture Texture::acquire(const PicturePool& pool, Size size, TexelType type, Edge edge,
                         float scale) {
  Picture memory =
      pool.acquire({kLeft + size.width + kRight, kAbove + size.height + kBelow}, format_of(type));
  const Plane& whole = memory.planes[0];
  return {.plane = {whole.row(kAbove) + left_border_bytes(type), whole.stride, size},
          .type = type,
          .edge = edge,
          .gain = 1 / scale,
          .bias = type == TexelType::kWord ? kWordBias / scale : 0,
          .storage = std::move(memory.storage)};
}

void extend_sideways(const Texture& texture, int y) {
  const Plane& plane = texture.plane;
  const auto extend_row = [&](auto* texels) {
    extend_both_ends(texels, plane.size.width, Texture::kLeft, Texture::kRight, texture.edge);
  };
  switch (texture.type) {
    case TexelType::kByte: return extend_row(plane.row(y));
    case TexelType::kWord: return extend_row(plane.row<std::int16_t>(y));
    case TexelType::kFloat: return extend_row(plane.row<float>(y));
  }
}

void extend_vertically(const Texture& texture) {
  const Plane& plane = texture.plane;
  const int height = plane.size.height;
  const int left = left_border_bytes(texture.type);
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
