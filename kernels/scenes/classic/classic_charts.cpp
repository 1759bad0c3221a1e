#include "kernels/scenes/classic/classic_charts.h"

#include "kernels/scenes/clouds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/classic/classic_charts.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/sky-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class ValueAt>
HWY_INLINE void fill_row(const Chart& chart, int y, const ValueAt& value_at) {
  for (int x = 0; x < chart.size().width; x += kLanes) store(value_at(x), chart.row(y) + x);
}

}  // namespace

Chart chart_clouds(const FramePlan& plan) {
  Chart chart(kCloudChart);
  const Sky sky(plan.params());
  const auto horizon = static_cast<float>(plan.params().world.horizon);
  // Under a horizon this high the clouds have no room to fade in.
  const float full_height = std::max(0.8f, horizon + 0.1f);
  NoiseRows noise(plan.target, cloud_layers(plan.moment, chart.u() * 3, chart.v() * 2),
                  chart.size().width);
  for (int y = static_cast<int>(horizon / chart.v().step); y <= chart.size().height; ++y) {
    const Float fade = smoothstep(horizon, full_height, static_cast<float>(chart.v().at(y)));
    const float* const values = noise.row(y);
    fill_row(chart, y, [&](int x) HWY_ATTR { return sky.cloud(load(values + x)) * fade; });
  }
  return chart;
}

Chart chart_ridge(const FramePlan& plan) {
  Chart chart(kRidgeChart);
  fill_row(chart, 0, [&](int x) HWY_ATTR {
    const Float u = along(chart.u(), x);
    return static_cast<float>(plan.params().world.horizon) + 0.08f + 0.08f * sin(u * 5.0f + 1.0f) +
           0.04f * sin(u * 11.0f + 3.0f) + 0.02f * sin(u * 23.0f + 0.5f);
  });
  return chart;
}

Chart chart_sand(const FramePlan& plan) {
  Chart chart(kSandChart);
  const Params& params = plan.params();
  const int width = chart.size().width;
  NoiseRows grain_noise(plan.target, {{chart.u() * 40, chart.v() * 10, 1, params.world.seed}},
                        width);
  NoiseRows dune_noise(plan.target, {{chart.u() * 8, chart.v() * 8, 1, params.world.seed}}, width);
  for (int y = 0; y <= chart.size().height; ++y) {
    const Float distance = smoothstep(0.0f, static_cast<float>(params.world.horizon),
                                      static_cast<float>(chart.v().at(y)));
    const float* const grain = grain_noise.row(y);
    const float* const bends = dune_noise.row(y);
    fill_row(chart, y, [&](int x) HWY_ATTR {
      const Float dunes =
          sin(along(chart.u(), x) * 25.0f + (load(bends + x) + 0.5f) * 4.0f) * 0.5f + 0.5f;
      return (0.85f + 0.15f * (load(grain + x) + 0.5f)) * (0.9f + 0.1f * dunes) *
             (0.7f + 0.3f * distance);
    });
  }
  return chart;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(chart_clouds)
HAZEGEN_EXPORT(chart_ridge)
HAZEGEN_EXPORT(chart_sand)
#endif
