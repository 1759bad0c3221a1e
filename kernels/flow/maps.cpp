#include "kernels/flow/maps.h"

#include <cstring>

namespace hazegen {
namespace {

template <class ValueAt>
void write_channel(const ImageView& map, int channel, int y, const ValueAt& value_at) {
  if (map.empty()) return;
  std::byte* const row = map.channels[channel].row(y);
  const auto write = [&, width = map.size.width](std::ptrdiff_t stride) {
    for (int x = 0; x < width; ++x) {
      const float value = value_at(x);
      std::memcpy(row + x * stride, &value, sizeof value);
    }
  };
  // A constant stride lets the compiler vectorise the usual case.
  const std::ptrdiff_t stride = map.channels[channel].sample_stride;
  stride == sizeof(float) ? write(sizeof(float)) : write(stride);
}

}  // namespace

void record_maps(const MapViews& maps, int y, const FlowRow& flow) {
  const auto dx = [values = flow.dx](int x) { return values ? values[x] : 0.0f; };
  const auto dy = [values = flow.dy](int x) { return values ? values[x] : 0.0f; };
  write_channel(maps.flow, 0, y, dx);
  write_channel(maps.flow, 1, y, dy);
  write_channel(maps.mask, 0, y, [mask = flow.mask](int x) {
    return mask.varying ? mask.varying[x] * mask.uniform : mask.uniform;
  });

  const auto width = static_cast<float>(maps.st_map.size.width);
  const auto height = static_cast<float>(maps.st_map.size.height);
  write_channel(maps.st_map, 0, y,
                [=](int x) { return (static_cast<float>(x) + 0.5f + dx(x)) / width; });
  write_channel(maps.st_map, 1, y,
                [=](int x) { return 1 - (static_cast<float>(y) + 0.5f + dy(x)) / height; });
}

}  // namespace hazegen
