#include "kernels/flow/maps.h"

#include <cstring>

#include "kernels/flow/flow.h"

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

FlowRow DominantRay::of(const FlowRow& flow) const {
  if (!flow.mirror.cover) return {flow.dx, flow.dy, flow.sigma, flow.mask};
  for (int x = 0; x < round_up(width_, kMaxLanes); ++x) {
    const bool is_mirrored = flow.mirror.cover[x] > 0.5f;
    dy_[x] = is_mirrored ? flow.mirror.dy[x] : flow.dy ? flow.dy[x] : 0;
    sigma_[x] = is_mirrored ? flow.mirror.sigma[x] : flow.sigma ? flow.sigma[x] : 0;
  }
  return {flow.dx, dy_, sigma_, flow.mask};
}

void record_maps(const MapViews& maps, int y, Columns columns, const FlowRow& ray) {
  const auto reader = [columns](Gain gain) {
    return [=](int x) {
      x -= columns.first;
      if (x < 0 || x >= columns.count) return 0.0f;
      return gain.varying ? gain.varying[x] * gain.uniform : gain.uniform;
    };
  };
  const auto dx = reader(Gain::of(ray.dx));
  const auto dy = reader(Gain::of(ray.dy));
  write_channel(maps.flow, 0, y, dx);
  write_channel(maps.flow, 1, y, dy);
  write_channel(maps.mask, 0, y, reader(ray.mask));
  write_channel(maps.blur, 0, y, reader(Gain::of(ray.sigma)));

  const auto width = static_cast<float>(maps.st_map.size.width);
  const auto height = static_cast<float>(maps.st_map.size.height);
  write_channel(maps.st_map, 0, y,
                [=](int x) { return (static_cast<float>(x) + 0.5f + dx(x)) / width; });
  write_channel(maps.st_map, 1, y,
                [=](int x) { return 1 - (static_cast<float>(y) + 0.5f + dy(x)) / height; });
}

void draw_maps(const FramePlan& plan, const MaskMattes& mattes, const MapViews& maps) {
  for_each_band(plan.threads, plan.canvas.size.height, [&](Band band) {
    Flow flow(plan, mattes, band);
    const DominantRay ray(flow.columns().count);
    for (int y = band.first; y < band.last; ++y) {
      record_maps(maps, y, flow.columns(), ray.of(flow.row(y)));
    }
  });
}

}  // namespace hazegen
