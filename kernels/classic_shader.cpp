#include "kernels/classic_shader.h"

#include "kernels/clouds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/classic_shader.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampler-inl.h"
#include "kernels/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// At some sizes a row lies exactly on a hard edge. This keeps rounding from picking its side.
constexpr float kTieBreak = 1e-6f;

// About twelve points to the finest cell of each chart, which keeps its error under a level.
constexpr Size kCloudChart{336, 224};
constexpr Size kSandChart{496, 224};
constexpr Size kRidgeChart{496, 1};

/// Pixels that are painted together.
constexpr int kSpan = 256;

struct Range {
  float low = 0;
  float high = 0;
};

/// Of the values that `value_at` gives for `count` pixels.
template <class ValueAt>
HWY_INLINE Range range_of(int count, const ValueAt& value_at) {
  Float low = 1.0f;
  Float high = -1.0f;
  for (int i = 0; i < count; i += kLanes) {
    const Float value = value_at(i);
    low = min(low, value);
    high = max(high, value);
  }
  return {hn::GetLane(hn::MinOfLanes(FloatTag{}, low.lanes)),
          hn::GetLane(hn::MaxOfLanes(FloatTag{}, high.lanes))};
}

/// Up to kSpan pixels from column `first`, and where they look. On a level row they all have one v.
template <bool kLevel>
struct Span {
  int first;
  int count;
  const float* us;
  const float* vs;
  Range u;
  Range v;
  RgbView out;

  HWY_INLINE Vec2 uv(int i) const { return {load(us + i), kLevel ? Float(v.low) : load(vs + i)}; }

  template <class Layer>
  HWY_INLINE void paint(const Layer& layer) const {
    for (int i = 0; i < count; i += kLanes) out.set(first + i, layer(uv(i), out.get(first + i)));
  }

  template <class Shows, class Layer>
  HWY_INLINE void paint_where(const Shows& shows, const Layer& layer) const {
    for (int i = 0; i < count; i += kLanes) {
      const Bool shown = shows(uv(i));
      if (!any(shown)) continue;
      const Rgb under = out.get(first + i);
      out.set(first + i, select(shown, layer(uv(i), under), under));
    }
  }
};

/// Reads a function of u alone.
struct LineReader {
  const float* values;
  float last_column;

  HWY_INLINE Float operator()(Vec2 uv) const {
    const Float x = uv.x * last_column;
    return Lookup(to_int(floor(x)), 1).between(values, fract(x));
  }

  /// Holds all its values over a range of u.
  HWY_INLINE Range over(Range u) const {
    const int first = static_cast<int>(u.low * last_column);
    return range_of(static_cast<int>(u.high * last_column) + 2 - first,
                    [&](int i) HWY_ATTR { return load(values + first + i); });
  }
};

class ChartReader {
 public:
  explicit ChartReader(const Chart& chart)
      : values_(chart.row(0)),
        stride_(chart.stride()),
        last_column_(static_cast<float>(chart.size().width - 1)),
        last_row_(static_cast<float>(chart.size().height - 1)) {}

  /// Lanes share the middle one's two rows while they stay near them, at the price of a little
  /// extrapolation: then four permutes fetch all their corners.
  HWY_INLINE Float operator()(Vec2 uv) const {
    const Float x = uv.x * last_column_;
    const Float y = uv.y * last_row_;
    Float row =
        floor(hn::TableLookupLanes(y.lanes, hn::IndicesFromVec(FloatTag{}, ints(kLanes / 2))));
    if (HWY_UNLIKELY(any(abs(y - row - 0.5f) > 0.9f))) row = floor(y);
    const Lookup corner(to_int(row * static_cast<float>(stride_) + floor(x)), 1);
    return mix(corner.between(values_, fract(x)), corner.between(values_ + stride_, fract(x)),
               y - row);
  }

  /// The chart at one height, which is written to `line`.
  HWY_INLINE LineReader slice(float v, float* line) const {
    const float row = std::floor(v * last_row_);
    const float* const below = values_ + static_cast<int>(row) * stride_;
    for (int x = 0; x < stride_; x += kLanes) {
      store(mix(load(below + x), load(below + stride_ + x), v * last_row_ - row), line + x);
    }
    return {line, last_column_};
  }

 private:
  const float* values_;
  int stride_;
  float last_column_;
  float last_row_;
};

template <class ValueAt>
HWY_INLINE void fill_row(const Chart& chart, int y, const ValueAt& value_at) {
  for (int x = 0; x < chart.size().width; x += kLanes) store(value_at(x), chart.row(y) + x);
}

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
        horizon_(static_cast<float>(params.horizon) + kTieBreak),

        sun_{static_cast<float>(params.sun_x), static_cast<float>(params.sun_y)},
        sun_stretch_(params.sun_round ? static_cast<float>(plan.canvas.aspect()) : 1.0f),
        mountain_low_(rgb(params.mountain_low)),
        mountain_high_(rgb(params.mountain_high)),
        sand_(rgb(params.sand_colour)),
        road_(rgb(params.road_colour)),
        marking_(rgb(params.marking_colour)),
        cactus_(rgb(params.cactus_colour)) {}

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

Chart chart_clouds(const FramePlan& plan) {
  Chart chart(kCloudChart);
  const Sky sky(plan.params());
  const auto horizon = static_cast<float>(plan.params().horizon);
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
    return static_cast<float>(plan.params().horizon) + 0.08f + 0.08f * sin(u * 5.0f + 1.0f) +
           0.04f * sin(u * 11.0f + 3.0f) + 0.02f * sin(u * 23.0f + 0.5f);
  });
  return chart;
}

Chart chart_sand(const FramePlan& plan) {
  Chart chart(kSandChart);
  const Params& params = plan.params();
  const int width = chart.size().width;
  NoiseRows grain_noise(plan.target, {{chart.u() * 40, chart.v() * 10, 1, params.seed}}, width);
  NoiseRows dune_noise(plan.target, {{chart.u() * 8, chart.v() * 8, 1, params.seed}}, width);
  for (int y = 0; y <= chart.size().height; ++y) {
    const Float distance =
        smoothstep(0.0f, static_cast<float>(params.horizon), static_cast<float>(chart.v().at(y)));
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

void shade_classic(const FramePlan& plan, const ClassicProps& props, const Probe& row,
                   std::span<const Row, 3> out) {
  const ClassicShader shader(plan, plan.params(), props);
  const Probe probe = row;
  const RgbView colours(out);
  const Edge edge = plan.params().edge;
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
HAZEGEN_EXPORT(chart_clouds)
HAZEGEN_EXPORT(chart_ridge)
HAZEGEN_EXPORT(chart_sand)
HAZEGEN_EXPORT(shade_classic)
HAZEGEN_EXPORT(finish_classic)
#endif
