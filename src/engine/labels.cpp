#include "hazegen/labels.h"

#include <cmath>
#include <cstring>
#include <string>

#include "engine/view_checks.h"
#include "reference/pixels.h"

namespace hazegen {

void nearest_sources(const ConstImageView& flow, Edge edge, std::span<std::int32_t> indices) {
  check_view("flow", flow, flow.size, kVectorFloat);
  if (std::ssize(indices) != flow.size.area()) {
    throw UsageError("a flow of " + format_size(flow.size) + " needs " +
                     std::to_string(flow.size.area()) + " indices, not " +
                     std::to_string(indices.size()));
  }
  auto index = indices.begin();
  for (int y = 0; y < flow.size.height; ++y) {
    for (int x = 0; x < flow.size.width; ++x) {
      const auto source = [&](int axis, int position, int count) {
        const ConstImageView::Channel& channel = flow.channels[axis];
        float offset = 0;
        std::memcpy(&offset, channel.row(y) + x * channel.sample_stride, sizeof offset);
        const std::int64_t nearest = std::llrint(position + static_cast<double>(offset));
        const bool is_inside = nearest >= 0 && nearest < count;
        return is_inside ? static_cast<int>(nearest)
                         : reference::inside_index(nearest, count, edge);
      };
      *index++ = source(1, y, flow.size.height) * flow.size.width + source(0, x, flow.size.width);
    }
  }
}

}  // namespace hazegen
