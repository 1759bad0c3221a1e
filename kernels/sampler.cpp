#include "kernels/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Texel, int kTaps, class SoftnessAt>
HWY_INLINE void sample_along(const Sampler<Texel, kTaps> sampler, const Probe probe, int width,
                             const SoftnessAt& softness_at, float* values) {
  Float column = columns(0) + probe.shift_x;
  if (!probe.dy && probe.shift_y == 0) {
    for (int x = 0; x < width; x += kLanes, column += float{kLanes}) {
      store(sampler.on_row(load(probe.dx + x) * probe.scale + column, probe.y, softness_at(x)),
            values + x);
    }
    return;
  }
  const Float row = static_cast<float>(probe.y) + probe.shift_y;
  for (int x = 0; x < width; x += kLanes, column += float{kLanes}) {
    const Float y = probe.dy ? load(probe.dy + x) * probe.scale + row : row;
    store(sampler.at(load(probe.dx + x) * probe.scale + column, y, softness_at(x)), values + x);
  }
}

template <class Texel, int kTaps>
void sample_with(const Texture& texture, const Probe& probe, float* values) {
  const Sampler<Texel, kTaps> sampler(texture);
  const int width = texture.plane.size.width;
  if (!probe.comb)
    return sample_along(
        sampler, probe, width, [](int) { return Sharp{}; }, values);
  const auto smear = [&comb = *probe.comb, blur = probe.blur](int x) HWY_ATTR {
    return Smear{comb, load(blur, x)};
  };
  sample_along(sampler, probe, width, smear, values);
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
