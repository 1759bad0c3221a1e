#include "kernels/sampling/texture.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/texture.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// Fills `border` items past the end of `count`, which lie `kStep` apart from `first` on.
template <int kStep, class Item>
HWY_INLINE void extend(Item* first, int count, int border, Edge edge) {
  // A border wider than the picture goes on from what has been filled.
  for (int done = 0; done < border; done += count) {
    Item* HWY_RESTRICT const next = first + kStep * (count + done);
    const Item* HWY_RESTRICT const last = next - kStep;
    const int length = std::min(count, border - done);
    // Plain loops, which the compiler vectorises for each target.
    if (edge == Edge::kMirror) {
      for (int i = 0; i < length; ++i) next[kStep * i] = last[-kStep * i];
    } else if (edge == Edge::kWrap) {
      for (int i = 0; i < length; ++i) next[kStep * i] = first[kStep * i];
    } else {
      for (int i = 0; i < length; ++i) next[kStep * i] = *last;
    }
  }
}

template <class Item>
HWY_INLINE void extend_both_ends(Item* items, int count, int before, int after, Edge edge) {
  extend<1>(items, count, after, edge);
  extend<-1>(items + count - 1, count, before, edge);
}

}  // namespace

void extend_sideways(const Texture& texture, int y) {
  const Plane& plane = texture.plane;
  const auto extend_row = [&](auto* texels) HWY_ATTR {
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
  const int left = texture.left_border_bytes();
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

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

namespace {

PixelFormat format_of(TexelType type) {
  constexpr std::array kDepths{8, 16, kFloatDepth};
  return {.model = ColourModel::kGrey, .depth = kDepths[static_cast<size_t>(type)]};
}

int left_border(TexelType type) { return Texture::kLeft * format_of(type).bytes_per_sample(); }

}  // namespace

Texture Texture::acquire(const PicturePool& pool, Size size, TexelType type, Edge edge,
                         float scale) {
  Picture memory =
      pool.acquire({kLeft + size.width + kRight, kAbove + size.height + kBelow}, format_of(type));
  const Plane& whole = memory.planes[0];
  return {.plane = {whole.row(kAbove) + left_border(type), whole.stride, size},
          .type = type,
          .edge = edge,
          .gain = 1 / scale,
          .bias = type == TexelType::kWord ? kWordBias / scale : 0,
          .storage = std::move(memory.storage)};
}

Texture Texture::make(const FramePlan& plan, Size size, TexelType type, Edge edge, float scale,
                      const std::function<void(const Texture&, Band)>& fill) {
  Texture texture = acquire(plan.pool, size, type, edge, scale);
  for_each_band(plan.threads, size.height, [&](Band band) { fill(texture, band); });
  extend_vertically(plan.target, texture);
  return texture;
}

int Texture::left_border_bytes() const { return left_border(type); }

}  // namespace hazegen

HAZEGEN_EXPORT(extend_sideways)
HAZEGEN_EXPORT(extend_vertically)
#endif
