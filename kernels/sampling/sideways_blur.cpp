#include "kernels/sampling/sideways_blur.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/sideways_blur.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/edge-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// One ¼ ½ ¼ filter, whose taps are `spacing` apart.
struct BlurPass {
  int spacing = 1;
  float variance_before = 0;

  float variance() const {
    return 0.5f * static_cast<float>(spacing) * static_cast<float>(spacing);
  }
  BlurPass next() const { return {2 * spacing, variance_before + variance()}; }
};

/// Blurs all of `level` into `next`, and adds to `result` as much of the change as each sigma asks
/// for. Returns the widest sigma, which may be one of the padding's.
float blur_once(BlurPass pass, const float* sigmas, int width, Edge edge, const float* level,
                float* next, float* result) {
  const float* const so_far = pass.spacing == 1 ? level : result;
  const float slope = 1 / pass.variance();
  const float offset = -pass.variance_before * slope;
  const int spacing = pass.spacing;
  Float widest = 0.0f;
  const auto blur = [&](int x, const auto& at) HWY_ATTR {
    const Float sigma = load(sigmas + x);
    widest = max(widest, sigma);
    const Float centre = load(level + x);
    const Float change = fma(centre, -2.0f, at(x - spacing) + at(x + spacing)) * 0.25f;
    store(centre + change, next + x);
    store(fma(change, saturate(fma(sigma * sigma, slope, offset)), load(so_far + x)), result + x);
  };
  const auto inside = [=](int x) HWY_ATTR { return load(level + x); };
  const auto anywhere = [=, extent = static_cast<float>(width)](int x) HWY_ATTR -> Float {
    const Float column = min(floor(fold(columns(x) + 0.5f, extent, edge)), extent - 1);
    return hn::GatherIndex(FloatTag{}, level, to_int(column));
  };
  int x = 0;
  for (; x < std::min(spacing, width); x += kLanes) blur(x, anywhere);
  for (; x + spacing + kLanes <= width; x += kLanes) blur(x, inside);
  for (; x < width; x += kLanes) blur(x, anywhere);
  return hn::GetLane(hn::MaxOfLanes(FloatTag{}, widest.lanes));
}

}  // namespace

void blur_sideways(const float* sigma, int width, Edge edge, std::span<Row> rows,
                   std::span<Row, 2> spares) {
  Row& next = spares[0];
  Row& result = spares[1];
  for (Row& row : rows) {
    float widest = HUGE_VALF;
    for (BlurPass pass; pass.variance_before < widest * widest; pass = pass.next()) {
      widest = blur_once(pass, sigma, width, edge, row, next, result);
      std::swap(row, next);
    }
    std::swap(row, result);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(blur_sideways)
#endif
