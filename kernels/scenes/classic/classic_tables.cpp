#include "kernels/scenes/classic/classic_tables.h"

#include "kernels/scenes/clouds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/classic/classic_tables.cpp"
#include <hwy/foreach_target.h>

#include "kernels/scenes/sky-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class ValueAt>
HWY_INLINE void fill_row(const LookupTable& table, int y, const ValueAt& value_at) {
  for (int x = 0; x < table.size().width; x += kLanes) store(value_at(x), table.row(y) + x);
}

}  // namespace

LookupTable tabulate_clouds(const FramePlan& plan) {
  LookupTable table(kCloudTableSize);
  const Sky sky(plan.params());
  const auto horizon = static_cast<float>(plan.params().world.horizon);
  // The clouds are full at v = 0.8, or higher if the horizon leaves them no room to fade in.
  const float full_height = std::max(0.8f, horizon + 0.1f);
  NoiseRows noise(plan.target, cloud_layers(plan.moment, table.u() * 3, table.v() * 2),
                  table.size().width);
  for (int y = static_cast<int>(horizon / table.v().step); y <= table.size().height; ++y) {
    const Float fade = smoothstep(horizon, full_height, static_cast<float>(table.v().at(y)));
    const float* const values = noise.row(y);
    fill_row(table, y, [&](int x) HWY_ATTR { return sky.cloud(load(values + x)) * fade; });
  }
  return table;
}

LookupTable tabulate_ridge(const FramePlan& plan) {
  LookupTable table(kRidgeTableSize);
  fill_row(table, 0, [&](int x) HWY_ATTR {
    const Float u = along(table.u(), x);
    return static_cast<float>(plan.params().world.horizon) + 0.08f + 0.08f * sin(u * 5.0f + 1.0f) +
           0.04f * sin(u * 11.0f + 3.0f) + 0.02f * sin(u * 23.0f + 0.5f);
  });
  return table;
}

LookupTable tabulate_sand(const FramePlan& plan) {
  LookupTable table(kSandTableSize);
  const Params& params = plan.params();
  const int width = table.size().width;
  NoiseRows grain_noise(plan.target, {{table.u() * 40, table.v() * 10, 1, params.world.seed}},
                        width);
  NoiseRows dune_noise(plan.target, {{table.u() * 8, table.v() * 8, 1, params.world.seed}}, width);
  for (int y = 0; y <= table.size().height; ++y) {
    const Float distance = smoothstep(0.0f, static_cast<float>(params.world.horizon),
                                      static_cast<float>(table.v().at(y)));
    const float* const grain = grain_noise.row(y);
    const float* const bends = dune_noise.row(y);
    fill_row(table, y, [&](int x) HWY_ATTR {
      const Float dunes =
          sin(along(table.u(), x) * 25.0f + (load(bends + x) + 0.5f) * 4.0f) * 0.5f + 0.5f;
      return (0.85f + 0.15f * (load(grain + x) + 0.5f)) * (0.9f + 0.1f * dunes) *
             (0.7f + 0.3f * distance);
    });
  }
  return table;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(tabulate_clouds)
HAZEGEN_EXPORT(tabulate_ridge)
HAZEGEN_EXPORT(tabulate_sand)
#endif
