#include "kernels/flow/maps.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "kernels/flow/flow.h"
#include "kernels/simd/arithmetic.h"

namespace hazegen {
namespace {

/// Writes `value_at(x, gain)` along a row, where the gain is 0 outside `columns`.
template <class ValueAt>
void write_channel(const ImageView& map, int channel, int y, Columns columns, Gain gain,
                   ValueAt value_at) {
  if (map.empty()) return;
  const int width = map.size.width;
  const int first = std::clamp(columns.first, 0, width);
  const int last = std::clamp(columns.first + columns.count, first, width);
  std::byte* const row = map.channels[channel].row(y);
  const std::ptrdiff_t stride = map.channels[channel].sample_stride;
  // A constant stride and a loop with no branch let the compiler vectorise the usual case.
  const auto write = [=](int from, int to, auto gain_at) {
    const auto write_with = [=](auto step) {
      for (int x = from; x < to; ++x) {
        const float value = value_at(x, gain_at(x));
        std::memcpy(row + x * step, &value, sizeof value);
      }
    };
    using Packed = std::integral_constant<std::ptrdiff_t, sizeof(float)>;
    stride == Packed::value ? write_with(Packed{}) : write_with(stride);
  };
  const auto zero = [](int /*x*/) { return 0.0f; };
  write(0, first, zero);
  if (gain.varying) {
    write(first, last, [=](int x) { return gain.varying[x - columns.first] * gain.uniform; });
  } else {
    write(first, last, [=](int /*x*/) { return gain.uniform; });
  }
  write(last, width, zero);
}

}  // namespace

FlowRow DominantRay::of(const FlowRow& flow) const {
  FlowRow ray{.dx = flow.dx, .dy = flow.dy, .sigma = flow.sigma, .mask = flow.mask};
  const int count = round_up(width_, kMaxLanes);
  if (flow.mirror.cover) {
    for (int x = 0; x < count; ++x) {
      const bool is_mirrored = flow.mirror.cover[x] > 0.5f;
      dy_[x] = is_mirrored ? flow.mirror.dy[x] : flow.dy ? flow.dy[x] : 0;
      sigma_[x] = is_mirrored ? flow.mirror.sigma[x] : flow.sigma ? flow.sigma[x] : 0;
    }
    ray.dy = dy_;
    ray.sigma = sigma_;
  }
  if (flow.sideways_sigma) {
    // The map holds the RMS of the two axes.
    hypot_rows(target_, Gain::of(ray.sigma), Gain::of(flow.sideways_sigma) * std::sqrt(0.5), count,
               sigma_);
    ray.sigma = sigma_;
  }
  return ray;
}

void record_maps(const MapViews& maps, int y, Columns columns, const FlowRow& ray) {
  const Gain dx = Gain::of(ray.dx);
  const Gain dy = Gain::of(ray.dy);
  const auto as_it_is = [](int /*x*/, float value) { return value; };
  write_channel(maps.flow, 0, y, columns, dx, as_it_is);
  write_channel(maps.flow, 1, y, columns, dy, as_it_is);
  write_channel(maps.mask, 0, y, columns, ray.mask, as_it_is);
  write_channel(maps.blur, 0, y, columns, Gain::of(ray.sigma), as_it_is);

  const auto width = static_cast<float>(maps.st_map.size.width);
  const auto height = static_cast<float>(maps.st_map.size.height);
  write_channel(maps.st_map, 0, y, columns, dx,
                [=](int x, float shift) { return (static_cast<float>(x) + 0.5f + shift) / width; });
  write_channel(maps.st_map, 1, y, columns, dy, [=](int /*x*/, float shift) {
    return 1 - (static_cast<float>(y) + 0.5f + shift) / height;
  });
}

void draw_maps(const FramePlan& plan, const MaskMattes& mattes, const MapViews& maps) {
  for_each_band(plan.threads, plan.canvas.size.height, [&](Band band) {
    Flow flow(plan, mattes, band);
    const DominantRay ray(plan.target, flow.columns().count);
    for (int y = band.first; y < band.last; ++y) {
      record_maps(maps, y, flow.columns(), ray.of(flow.row(y)));
    }
  });
}

}  // namespace hazegen
