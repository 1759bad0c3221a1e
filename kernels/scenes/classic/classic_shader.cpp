#include "kernels/scenes/classic/classic_shader.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/classic/classic_shader.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/sampler-inl.h"
#include "kernels/scenes/classic/chart-inl.h"
#include "kernels/scenes/classic/span-inl.h"
#include "kernels/scenes/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// At some sizes a row lies exactly on a hard edge. This keeps rounding from picking its side.
constexpr float kTieBreak = 1e-6f;

HWY_INLINE Float cactus(Vec2 uv, const Cactus& plant) {
  constexpr float kWidth = 0.008f;
  const Float out = (uv.x - plant.x) * plant.arm_side;
  const float elbow = plant.base + (plant.top - plant.base) * 0.6f;
  const Float trunk =
      smoothstep(kWidth, 0.3f * kWidth, abs(out)) * step(plant.base, uv.y) * step(uv.y, plant.top);
  const Float upper_arm = smoothstep(0.012f, 0.0f, abs(uv.y - elbow)) *
                          smoothstep(0.0f, 0.025f, out) * smoothstep(0.035f, 0.0f, out);
  const Float forearm = smoothstep(kWidth, 0.3f * kWidth, abs(out - 0.03f)) * step(elbow, uv.y) *
                        step(uv.y, elbow + 0.04f);
  return max(trunk, max(upper_arm, forearm));
}

class ClassicShader {
 public:
  HWY_INLINE ClassicShader(const FramePlan& plan, const Params& params, const ClassicProps& props)
      : sky_(params),
        ridge_{props.ridge->row(0), kRidgeChart.width - 1},
        cacti_(props.cacti),
        horizon_(static_cast<float>(params.world.horizon) + kTieBreak),
        sun_{static_cast<float>(params.sky.sun_x), static_cast<float>(params.sky.sun_y)},
        sun_stretch_(params.sky.sun_round ? static_cast<float>(plan.canvas.aspect()) : 1.0f),
        mountain_low_(rgb(params.land.mountain_low)),
        mountain_high_(rgb(params.land.mountain_high)),
        sand_(rgb(params.land.sand_colour)),
        road_(rgb(params.land.road_colour)),
        marking_(rgb(params.land.marking_colour)),
        cactus_(rgb(params.land.cactus_colour)) {}

  bool is_ground(float v) const { return v <= horizon_; }

  /// A layer at a time keeps each loop's chain of dependent steps short, which is what limits its
  /// speed, and lets a span skip the layers that lie outside it.
  template <class Span, class Reader>
  HWY_INLINE void paint(const Span& span, const Reader& clouds, const Reader& sand) const {
    if (span.v.high > horizon_) paint_above(span, clouds);
    if (span.v.low > horizon_) return;

    const auto below = [&](Vec2 uv) HWY_ATTR { return uv.y <= horizon_; };
    span.paint_where(below, [&](Vec2 uv, Rgb /*under*/) HWY_ATTR { return sand_ * sand(uv); });
    const auto paint_prop = [&](float u, float reach, const auto& prop) HWY_ATTR {
      if (span.u.high < u - reach || span.u.low > u + reach) return;
      span.paint_where([&](Vec2 uv) HWY_ATTR { return below(uv) & (abs(uv.x - u) < reach); }, prop);
    };
    paint_prop(0.5f, 0.07f, [&](Vec2 uv, Rgb under) HWY_ATTR { return with_road(under, uv); });
    for (const Cactus& plant : cacti_) {
      if (span.v.high < plant.base || span.v.low > plant.top + 0.04f) continue;
      paint_prop(plant.x + 0.015f * plant.arm_side, 0.024f, [&](Vec2 uv, Rgb under) HWY_ATTR {
        return mix(under, cactus_, cactus(uv, plant));
      });
    }
  }

 private:
  template <class Span, class Reader>
  HWY_INLINE void paint_above(const Span& span, const Reader& clouds) const {
    constexpr float kHighestPeak = 0.22f;
    const Range ridge = span.v.low > horizon_ + kHighestPeak ? Range{} : ridge_.over(span.u);
    const auto mountain = [&](Vec2 uv, Rgb /*under*/) HWY_ATTR {
      return mix(mountain_low_, mountain_high_, (uv.y - horizon_) * 5.0f);
    };
    if (span.v.high < ridge.low) return span.paint(mountain);

    float cloud[kSpan];
    for (int i = 0; i < span.count; i += kLanes) store(clouds(span.uv(i)), cloud + i);
    for (int i = 0; i < span.count; i += kLanes)
      span.out.set(span.first + i, sky(span.uv(i), load(cloud + i)));
    if (span.v.low < ridge.high)
      span.paint_where([&](Vec2 uv) HWY_ATTR { return uv.y < ridge_(uv); }, mountain);
  }

  HWY_INLINE Rgb sky(Vec2 uv, Float cloud) const {
    return sky_.with_sun(sky_.with_cloud(sky_.gradient(uv.y), cloud),
                         {(uv.x - sun_.x) * sun_stretch_, uv.y - sun_.y});
  }

  HWY_INLINE Rgb with_road(Rgb sand, Vec2 uv) const {
    const Float road = smoothstep(0.02f, 0.0f, abs(uv.x - 0.5f - 0.05f * sin(uv.y * 3.0f)));
    const Float dash = step(0.5f, fract((uv.y + kTieBreak) * 15.0f));
    return mix(mix(sand, road_, road * 0.6f), marking_, dash * road * 0.3f);
  }

  Sky sky_;
  LineReader ridge_;
  std::array<Cactus, 3> cacti_;
  float horizon_;
  Vec2 sun_;
  float sun_stretch_;
  Rgb mountain_low_;
  Rgb mountain_high_;
  Rgb sand_;
  Rgb road_;
  Rgb marking_;
  Rgb cactus_;
};

}  // namespace

void shade_classic(const FramePlan& plan, const ClassicProps& props, const Probe& row,
                   std::span<const Row, 3> out) {
  const ClassicShader shader(plan, plan.params(), props);
  const Probe probe = row;
  const RgbView colours(out);
  const Edge edge = plan.params().optics.edge;
  const Axis u = plan.u() + probe.shift_x * plan.u().step;
  const Float v = static_cast<float>(plan.v().at(probe.y) + probe.shift_y * plan.v().step);
  const Float u_per_pixel = static_cast<float>(u.step) * probe.scale;
  const Float v_per_pixel = static_cast<float>(plan.v().step) * probe.scale;
  const int width = plan.width();
  const ChartReader clouds(*props.clouds);
  const ChartReader sand(*props.sand);
  // On a level row, all that depends on v alone leaves the loops, and one line of a chart serves.
  const float level = hn::GetLane(fold(v, 1, edge).lanes);
  float line[round_up(kSandChart.width + 1, kRowAlignment) + kLanes];
  const LineReader slice =
      probe.dy ? LineReader{} : (shader.is_ground(level) ? sand : clouds).slice(level, line);
  Walk walk(u);
  for (int first = 0; first < width; first += kSpan) {
    const int count = std::min(kSpan, width - first);
    float us[kSpan];
    float vs[kSpan];
    const Range u_range = range_of(count, [&](int i) HWY_ATTR {
      const Float still = walk.next();
      const Float at =
          fold(probe.dx ? fma(load(probe.dx + first + i), u_per_pixel, still) : still, 1, edge);
      store(at, us + i);
      return at;
    });
    if (!probe.dy) {
      shader.paint(Span<true>{first, count, us, vs, u_range, {level, level}, colours}, slice,
                   slice);
      continue;
    }
    const Range v_range = range_of(count, [&](int i) HWY_ATTR {
      const Float at = fold(fma(load(probe.dy + first + i), v_per_pixel, v), 1, edge);
      store(at, vs + i);
      return at;
    });
    shader.paint(Span<false>{first, count, us, vs, u_range, v_range, colours}, clouds, sand);
  }
}

void finish_classic(const RgbRow* clean, Gain mask, const float* crest, float shimmer, int width,
                    const RgbRow& warped) {
  const RgbView colours(warped);
  const RgbView unwarped(clean ? *clean : warped);
  for (int x = 0; x < width; x += kLanes) {
    const Float heat = load(mask, x);
    Rgb colour = colours.get(x);
    if (clean) colour = mix(unwarped.get(x), colour, heat);
    const Float glow = crest ? heat * load(crest + x) : 0.0f;
    colours.set(
        x, {fma(glow, 0.03f * shimmer, colour.r), fma(glow, 0.02f * shimmer, colour.g), colour.b});
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(shade_classic)
HAZEGEN_EXPORT(finish_classic)
#endif
