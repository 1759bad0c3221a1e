#include "kernels/sampling/seeing/sensor_noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/sensor_noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/noise/scramble-inl.h"
#include "kernels/sampling/seeing/transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void add_sensor_noise(const FramePlan& plan, int y, int colour, Gain amount, float* light) {
  const AtmosphereParams& camera = plan.params().atmosphere;
  const auto shot = static_cast<float>(camera.full_well > 0 ? 1 / camera.full_well : 0);
  const auto read = static_cast<float>(camera.read_noise * camera.read_noise);
  if (shot + read == 0) return;
  const Bits frame =
      scramble(scramble(bits(~plan.params().world.seed)) + bits(exposure_number(plan.moment)));
  const Bits row = scramble(frame + bits(3 * y + colour));
  for (int x = 0, width = plan.width(); x < width; x += kLanes) {
    // Box and Muller's normal deviate, from two uniform ones of 24 bits.
    const Bits first = scramble(row + hn::Iota(BitsTag{}, x));
    const Float size = (to_float(hn::ShiftRight<8>(first)) + 1.0f) * 0x1p-24f;
    const Float turns = to_float(hn::ShiftRight<8>(scramble(first ^ row))) * 0x1p-24f;
    const Float signal = load(light + x);
    const Float variance = fma(max(signal, 0.0f), shot, read);
    store(
        signal + sqrt(max(-2.0f * log(size), 0.0f) * variance) * sin_turns(turns) * load(amount, x),
        light + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(add_sensor_noise)
#endif
