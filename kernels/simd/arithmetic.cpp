#include "kernels/simd/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simd/arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void multiply_rows(Gain a, Gain b, int width, float* out) {
  for (int x = 0; x < width; x += kLanes) store(load(a, x) * load(b, x), out + x);
}

void add_rows(Gain a, Gain b, int width, float* out) {
  for (int x = 0; x < width; x += kLanes) store(load(a, x) + load(b, x), out + x);
}

void max_rows(Gain a, Gain b, int width, float* out) {
  for (int x = 0; x < width; x += kLanes) store(max(load(a, x), load(b, x)), out + x);
}

void hypot_rows(Gain a, Gain b, int width, float* out) {
  for (int x = 0; x < width; x += kLanes) store(length({load(a, x), load(b, x)}), out + x);
}

void mix_towards(Gain target, Gain amount, int width, float* values) {
  for (int x = 0; x < width; x += kLanes) {
    store(mix(load(values + x), load(target, x), load(amount, x)), values + x);
  }
}

void add_difference(const float* base, Gain gain, const float* from, const float* to, int width,
                    float* out) {
  for (int x = 0; x < width; x += kLanes) {
    store(load(base + x) + load(gain, x) * (load(to + x) - load(from + x)), out + x);
  }
}

void average_rows(Gain upper, Gain lower, bool halve, int width, float* out) {
  const float share = halve ? 0.25f : 0.5f;
  upper = upper * share;
  lower = lower * share;
  const auto sum = [=](int x) HWY_ATTR {
    if (upper.varying && lower.varying)
      return fma(load(upper.varying + x), upper.uniform, load(lower, x));
    return load(upper, x) + load(lower, x);
  };
  if (!halve) {
    for (int x = 0; x < width; x += kLanes) store(sum(x), out + x);
    return;
  }
  for (int x = 0; x < width; x += 2 * kLanes) {
    const auto [even, odd] = even_and_odd(sum(x), sum(x + kLanes));
    store(even + odd, out + x / 2);
  }
  if (width % 2 != 0) out[width / 2] = hn::GetLane(sum(width - 1).lanes) * 2;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(multiply_rows)
HAZEGEN_EXPORT(add_rows)
HAZEGEN_EXPORT(max_rows)
HAZEGEN_EXPORT(hypot_rows)
HAZEGEN_EXPORT(mix_towards)
HAZEGEN_EXPORT(add_difference)
HAZEGEN_EXPORT(average_rows)
#endif
