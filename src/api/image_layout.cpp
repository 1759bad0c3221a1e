#include "api/image_layout.h"

#include <cstdint>

#include "core/limits.h"
#include "core/param_spec.h"

namespace hazegen {
namespace {

int channel_count(Channels channels) {
  return channels == Channels::kRgba || channels == Channels::kBgra ? 4 : 3;
}

size_t packed_row_bytes(const ImageLayout& layout) {
  return static_cast<size_t>(layout.width) * channel_count(layout.channels) * (layout.depth / 8);
}

}  // namespace

Canvas canvas_for(const ImageLayout& layout) {
  const Size size{layout.width, layout.height};
  if (!within_limits(size)) {
    throw UsageError("an image's size is " + find_param("size").accepts() + ", not " +
                     format_size(size));
  }
  if (layout.depth != 8 && layout.depth != 16) {
    throw UsageError("an image's depth is 8 or 16, not " + std::to_string(layout.depth));
  }
  const size_t row_bytes = packed_row_bytes(layout);
  if (layout.stride != 0 && (layout.stride < row_bytes || layout.stride > PTRDIFF_MAX / kMaxSide)) {
    throw UsageError("a stride of " + std::to_string(layout.stride) + " does not suit rows of " +
                     std::to_string(row_bytes) + " bytes");
  }
  const InterleavedImage image{.channels = channel_count(layout.channels), .depth = layout.depth};
  return {size, image.format()};
}

InterleavedImage view_buffer(const ImageLayout& layout, std::span<const std::byte> buffer) {
  const size_t stride = layout.stride == 0 ? packed_row_bytes(layout) : layout.stride;
  const size_t needed = stride * (layout.height - 1) + packed_row_bytes(layout);
  if (buffer.size() < needed) {
    throw UsageError("the image needs a buffer of " + std::to_string(needed) + " bytes, not " +
                     std::to_string(buffer.size()));
  }
  // One view serves both directions; a source is only ever read through it.
  InterleavedImage image{
      .data = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(buffer.data())),
      .stride = static_cast<std::ptrdiff_t>(stride),
      .size = {layout.width, layout.height},
      .channels = channel_count(layout.channels),
      .depth = layout.depth};
  if (layout.channels == Channels::kBgr || layout.channels == Channels::kBgra) {
    image.order = {2, 1, 0, 3};
  }
  return image;
}

}  // namespace hazegen
