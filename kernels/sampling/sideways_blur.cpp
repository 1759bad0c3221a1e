#include "kernels/sampling/sideways_blur.h"

#include "core/maths.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/sideways_blur.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// One pass, which gives each value what it lacks of its variance, up to that of ¼ ½ ¼.
struct BlurPass {
  int spacing = 1;
  float variance_before = 0;

  float most_variance() const {
    return 0.5f * static_cast<float>(spacing) * static_cast<float>(spacing);
  }
  BlurPass next() const { return {2 * spacing, variance_before + most_variance()}; }
};

/// Returns the widest sigma, which may be one of the padding's.
float blur_once(BlurPass pass, const float* sigmas, int width, bool wraps, float* values,
                float* out) {
  // A load that starts inside the row, or just outside, then has its neighbours all along.
  std::fill_n(values - kLanes, kLanes, values[0]);
  for (int i = 0; i < kLanes; ++i) values[width + i] = values[wraps ? i : width - 1];
  const auto outside = [=](int x) {
    return wraps ? static_cast<int>(floor_mod(x, width)) : std::clamp(x, -kLanes, width);
  };
  const float slope = 0.25f / pass.most_variance();
  const float offset = -pass.variance_before * slope;
  Float widest = 0.0f;
  const auto blur = [&](int x, int left, int right) HWY_ATTR {
    const Float sigma = load(sigmas + x);
    widest = max(widest, sigma);
    const Float side = clamp(fma(sigma * sigma, slope, offset), 0.0f, 0.25f);
    const Float centre = load(values + x);
    store(fma(fma(centre, -2.0f, load(values + left) + load(values + right)), side, centre),
          out + x);
  };
  const int spacing = pass.spacing;
  int x = 0;
  for (; x < std::min(spacing, width); x += kLanes)
    blur(x, outside(x - spacing), outside(x + spacing));
  for (; x + spacing < width; x += kLanes) blur(x, x - spacing, x + spacing);
  for (; x < width; x += kLanes) blur(x, x - spacing, outside(x + spacing));
  return hn::GetLane(hn::MaxOfLanes(FloatTag{}, widest.lanes));
}

}  // namespace

void blur_sideways(const float* sigma, int width, bool wraps, std::span<Row> rows, Row& spare) {
  for (Row& row : rows) {
    float widest = HUGE_VALF;
    for (BlurPass pass; pass.variance_before < widest * widest; pass = pass.next()) {
      widest = blur_once(pass, sigma, width, wraps, row, spare);
      std::swap(row, spare);
    }
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(blur_sideways)
#endif
