#include "kernels/scenes/classic/classic_shader.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scenes/classic/classic_shader.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/edge-inl.h"
#include "kernels/scenes/classic/lookup_table-inl.h"
#include "kernels/scenes/classic/span-inl.h"
#include "kernels/scenes/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// In frame heights. At some sizes a row's centre lies exactly on a hard edge; moving the edge by
/// this much keeps rounding errors from deciding which side the row is on.
constexpr float kTieBreak = 1e-6f;

struct CactusArm {
  float side;    ///< 1 for the cactus's own `arm_side`, and -1 for the other.
  float height;  ///< As a share of the trunk's.
};

/// Add a line for another arm.
constexpr CactusArm kCactusArms[] = {
    {.side = 1, .height = 0.6f},
};

// These are in uv.
constexpr float kLimbHalfWidth = 0.008f;
constexpr float kArmReach = 0.03f;
constexpr float kForearmLength = 0.04f;
constexpr float kHighestPeak = 0.22f;  ///< Above the horizon.
constexpr float kRoadReach = 0.07f;    ///< From the middle of the frame, at its widest bend.

/// How much of the pixel a cactus covers.
HWY_INLINE Float cactus(Vec2 uv, const Cactus& plant) {
  const Float x = (uv.x - plant.x) * plant.arm_side;
  Float shape = smoothstep(kLimbHalfWidth, 0.3f * kLimbHalfWidth, abs(x)) * step(plant.base, uv.y) *
                step(uv.y, plant.top);
  for (const CactusArm& arm : kCactusArms) {
    const Float out = x * arm.side;
    const float elbow = plant.base + (plant.top - plant.base) * arm.height;
    const Float upper_arm = smoothstep(0.012f, 0.0f, abs(uv.y - elbow)) *
                            smoothstep(0.0f, 0.025f, out) * smoothstep(0.035f, 0.0f, out);
    const Float forearm = smoothstep(kLimbHalfWidth, 0.3f * kLimbHalfWidth, abs(out - kArmReach)) *
                          step(elbow, uv.y) * step(uv.y, elbow + kForearmLength);
    shape = max(shape, max(upper_arm, forearm));
  }
  return shape;
}

/// For culling: how far cactus() reaches from the trunk's middle on one side, in uv.
constexpr float cactus_reach(float side) {
  constexpr float kMargin = 0.001f;
  const bool has_arm = std::ranges::count(kCactusArms, side, &CactusArm::side) > 0;
  return (has_arm ? kArmReach : 0) + kLimbHalfWidth + kMargin;
}

class ClassicShader {
 public:
  HWY_INLINE ClassicShader(const FramePlan& plan, const Params& params,
                           const ClassicUniforms& uniforms)
      : sky_(params),
        ridge_{uniforms.ridge->row(0), kRidgeTableSize.width - 1},
        cacti_(uniforms.cacti),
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

  /// Paints a layer at a time. Latency limits these loops, so short ones run faster, and a span can
  /// skip the layers that lie outside it.
  template <class Span, class Reader>
  HWY_INLINE void paint(const Span& span, const Reader& clouds, const Reader& sand) const {
    if (span.v.high > horizon_) paint_above(span, clouds);
    if (span.v.low > horizon_) return;

    const auto below = [&](Vec2 uv) HWY_ATTR { return uv.y <= horizon_; };
    span.paint_where(below, [&](Vec2 uv, Rgb /*under*/) HWY_ATTR { return sand_ * sand(uv); });
    const auto paint_near = [&](float u, float reach, const auto& layer) HWY_ATTR {
      if (span.u.high < u - reach || span.u.low > u + reach) return;
      span.paint_where([&](Vec2 uv) HWY_ATTR { return below(uv) & (abs(uv.x - u) < reach); },
                       layer);
    };
    paint_near(0.5f, kRoadReach, [&](Vec2 uv, Rgb under) HWY_ATTR { return with_road(under, uv); });
    constexpr float kMiddle = (cactus_reach(1) - cactus_reach(-1)) / 2;
    constexpr float kHalfWidth = (cactus_reach(1) + cactus_reach(-1)) / 2;
    for (const Cactus& plant : cacti_) {
      if (span.v.high < plant.base || span.v.low > plant.top + kForearmLength) continue;
      paint_near(plant.x + kMiddle * plant.arm_side, kHalfWidth, [&](Vec2 uv, Rgb under) HWY_ATTR {
        return mix(under, cactus_, cactus(uv, plant));
      });
    }
  }

 private:
  template <class Span, class Reader>
  HWY_INLINE void paint_above(const Span& span, const Reader& clouds) const {
    const Interval ridge = span.v.low > horizon_ + kHighestPeak ? Interval{} : ridge_.over(span.u);
    const auto mountain = [&](Vec2 uv, Rgb /*under*/) HWY_ATTR {
      return mix(mountain_low_, mountain_high_, (uv.y - horizon_) * 5.0f);
    };
    if (span.v.high < ridge.low) return span.paint(mountain);

    float cloud[kMaxSpan];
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
  LinearReader ridge_;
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

void shade_classic(const FramePlan& plan, const ClassicUniforms& uniforms, const RowPositions& row,
                   float shift, std::span<const Row, 3> out) {
  const ClassicShader shader(plan, plan.params(), uniforms);
  const RowPositions positions = row;
  const RgbView colours(out);
  const Edge edge = plan.params().optics.edge;
  const Axis u = plan.u() + shift * plan.u().step;
  const Float v = static_cast<float>(plan.v().at(positions.y));
  const Float u_per_pixel = static_cast<float>(u.step) * positions.scale;
  const Float v_per_pixel = static_cast<float>(plan.v().step) * positions.scale;
  const int width = plan.width();
  const BilinearReader clouds(*uniforms.clouds);
  const BilinearReader sand(*uniforms.sand);
  // With no vertical flow v is constant: its terms leave the loops, and one line of a table serves.
  const float row_v = hn::GetLane(fold(v, 1, edge).lanes);
  float line[round_up(kSandTableSize.width + 1, kRowAlignment) + kLanes];
  const LinearReader slice =
      positions.dy ? LinearReader{} : (shader.is_ground(row_v) ? sand : clouds).slice(row_v, line);
  Walk walk(u);
  for (int first = 0; first < width; first += kMaxSpan) {
    const int count = std::min(kMaxSpan, width - first);
    float us[kMaxSpan];
    float vs[kMaxSpan];
    const Interval u_bounds = bounds_of(count, [&](int i) HWY_ATTR {
      const Float unwarped = walk.next();
      const Float at =
          fold(positions.dx ? fma(load(positions.dx + first + i), u_per_pixel, unwarped) : unwarped,
               1, edge);
      store(at, us + i);
      return at;
    });
    if (!positions.dy) {
      shader.paint(Span<true>{first, count, us, vs, u_bounds, {row_v, row_v}, colours}, slice,
                   slice);
      continue;
    }
    const Interval v_bounds = bounds_of(count, [&](int i) HWY_ATTR {
      const Float at = fold(fma(load(positions.dy + first + i), v_per_pixel, v), 1, edge);
      store(at, vs + i);
      return at;
    });
    shader.paint(Span<false>{first, count, us, vs, u_bounds, v_bounds, colours}, clouds, sand);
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
