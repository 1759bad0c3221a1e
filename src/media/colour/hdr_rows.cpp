#include "media/colour/hdr_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "media/colour/hdr_rows.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/seeing/transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// To a relative error of 1e-5 for a power up to 1. The result must be a normal float. What is not
/// positive counts as 1e-30.
HWY_INLINE Float quick_pow(Float x, float power) {
  // x = 2^exponent · (1 + t), with 1 + t from √½ to √2.
  constexpr int kMantissaBits = 23;
  constexpr int kRootHalfBits = 0x3f3504f3;
  const Int given = hn::BitCast(IntTag{}, max(x, 1e-30f).lanes);
  const Int exponent = hn::ShiftRight<kMantissaBits>(given - ints(kRootHalfBits));
  const Float t =
      Float(hn::BitCast(FloatTag{}, given - hn::ShiftLeft<kMantissaBits>(exponent))) - 1.0f;
  const Float log2_over_t =
      fma(fma(fma(fma(fma(-0.20228926f, t, 0.31689819f), t, -0.36692577f), t, 0.47992557f), t,
              -0.72119575f),
          t, 1.4427004f);
  const Float log2_result = fma(log2_over_t, t, to_float(exponent)) * power;

  const Int whole = to_int(log2_result);
  const Float f = log2_result - to_float(whole);
  const Float exp2_f =
      fma(fma(fma(fma(0.0096567103f, f, 0.055838283f), f, 0.2402253f), f, 0.69313673f), f, 1.0f);
  return hn::BitCast(FloatTag{},
                     hn::BitCast(IntTag{}, exp2_f.lanes) + hn::ShiftLeft<kMantissaBits>(whole));
}

HWY_INLINE Float weighted(const std::array<float, 3>& weights, Rgb colour) {
  return fma(colour.r, weights[0], fma(colour.g, weights[1], colour.b * weights[2]));
}

HWY_INLINE Rgb rolled_off(Rgb light, RollOff curve) {
  const float bend = 1 / (1 - curve.knee) - 1 / (curve.peak - curve.knee);
  const Float most = max(max(light.r, light.g), max(light.b, curve.knee));
  const Float excess = most - curve.knee;
  // (knee + excess / (1 + excess · bend)) / most, with one division.
  const Float divisor = fma(excess, bend, 1.0f);
  return light * (fma(divisor, curve.knee, excess) / (divisor * most));
}

/// BT.2100's OOTF for a display of 1000 nits, whose system gamma is 1.2.
HWY_INLINE Rgb hlg_display_light(Rgb scene, const std::array<float, 3>& luminance) {
  constexpr float kToUnitPeak = HlgCurve::kWhite / 12;
  constexpr float kPeak = 1000.0f / 203;
  return scene *
         (quick_pow(weighted(luminance, scene) * kToUnitPeak, 0.2f) * (kToUnitPeak * kPeak));
}

/// PqCurve::to_light, in under half the time.
HWY_INLINE Float pq_display_light(Float signal) {
  using Pq = PqCurve;
  // YUV can hold signals past 1, and the curve has a pole just short of 2.
  const Float root = quick_pow(min(signal, 1.5f), 1 / Pq::kM2);
  // The floor keeps the power among the normal floats.
  return quick_pow(max((root - Pq::kC1) / (Pq::kC2 - root * Pq::kC3), 1e-4f), 1 / Pq::kM1) *
         Pq::kPeak;
}

template <class Change>
HWY_INLINE void change_pixels(const Picture& picture, int y, const Change& change) {
  auto* const red = picture.planes[0].row<float>(y);
  auto* const green = picture.planes[1].row<float>(y);
  auto* const blue = picture.planes[2].row<float>(y);
  for (int x = 0, width = picture.size.width; x < width; x += kLanes) {
    const Rgb changed = change(Rgb{load(red + x), load(green + x), load(blue + x)});
    store(changed.r, red + x);
    store(changed.g, green + x);
    store(changed.b, blue + x);
  }
}

template <class Change>
HWY_INLINE void change_samples(const Picture& picture, int y, const Change& change) {
  change_pixels(picture, y, [&](Rgb c) HWY_ATTR {
    return Rgb{change(c.r), change(c.g), change(c.b)};
  });
}

}  // namespace

void show_hdr_row(const Picture& signal, int y, HdrDisplay display) {
  if (display.transfer == ColourTags::kHlg) {
    change_samples(signal, y, [](Float x) HWY_ATTR { return HlgCurve::to_light(max(x, 0.0f)); });
    change_pixels(signal, y,
                  [=](Rgb scene) HWY_ATTR { return hlg_display_light(scene, display.luminance); });
  } else {
    change_samples(signal, y, [](Float x) HWY_ATTR { return pq_display_light(x); });
  }
  change_pixels(signal, y, [=](Rgb light) HWY_ATTR {
    const auto& [red, green, blue] = display.to_shown;
    return rolled_off({weighted(red, light), weighted(green, light), weighted(blue, light)},
                      display.roll_off);
  });
  change_samples(signal, y, [](Float x) HWY_ATTR { return quick_pow(x, 1 / 2.4f); });
}

void roll_off_row(const Picture& light, int y, RollOff curve) {
  change_pixels(light, y, [=](Rgb pixels) HWY_ATTR { return rolled_off(pixels, curve); });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

HWY_EXPORT(show_hdr_row);
HWY_EXPORT(roll_off_row);

void show_hdr(const Picture& signal, const HdrDisplay& display) {
  for (int y = 0; y < signal.size.height; ++y)
    HWY_DYNAMIC_DISPATCH(show_hdr_row)(signal, y, display);
}

void roll_off(const Picture& light, RollOff curve) {
  for (int y = 0; y < light.size.height; ++y) HWY_DYNAMIC_DISPATCH(roll_off_row)(light, y, curve);
}

}  // namespace hazegen
#endif
