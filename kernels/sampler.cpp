#include "kernels/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Texel, int kTaps>
void sample_with(const Texture& texture, const Probe probe, float* values) {
  const Sampler<Texel, kTaps> sampler(texture);
  const int width = texture.plane.size.width;
  const auto position = [=](int x) HWY_ATTR {
    return load(probe.dx + x) * probe.scale + (columns(x) + probe.shift_x);
  };
  if (!probe.dy && probe.shift_y == 0) {
    for (int x = 0; x < width; x += kLanes) store(sampler.on_row(position(x), probe.y), values + x);
    return;
  }
  const Float row = static_cast<float>(probe.y) + probe.shift_y;
  for (int x = 0; x < width; x += kLanes) {
    const Float y = probe.dy ? load(probe.dy + x) * probe.scale + row : row;
    store(sampler.at(position(x), y), values + x);
  }
}

}  // namespace

void sample_row(const Texture& texture, Filter filter, const Probe& probe, float* values) {
  const bool cubic = filter == Filter::kCubic;
  if (texture.words) {
    (cubic ? sample_with<std::int16_t, 4> : sample_with<std::int16_t, 2>)(texture, probe, values);
  } else {
    (cubic ? sample_with<std::uint8_t, 4> : sample_with<std::uint8_t, 2>)(texture, probe, values);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_row)
#endif
