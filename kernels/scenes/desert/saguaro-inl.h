// A saguaro and its shadow. Lengths are in heights of the plant, from its foot.
#if defined(HAZEGEN_KERNELS_DESERT_SAGUARO_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_SAGUARO_INL_H
#undef HAZEGEN_KERNELS_DESERT_SAGUARO_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_SAGUARO_INL_H
#endif

#include "kernels/scenes/desert/light-inl.h"
#include "kernels/scenes/desert/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// The nearest part of a plant to a point.
struct Flesh {
  Float inside;  ///< How far within the outline.
  Vec2 normal;   ///< The part in the picture's plane: its length is 1 on the outline.
  Vec2 rib;      ///< The cosine and sine of the way round a rib, from its crest.
  Float crease;  ///< From 0 to 1, where limbs meet.
};

/// Round flesh about an axis, which is `offset` away. Past its `tip`, the ribs draw together.
HWY_INLINE Flesh limb(Vec2 offset, Float across, Float tip, Float radius) {
  const Float narrowing = sqrt(max(radius * radius - tip * tip, 0.05f * radius * radius));
  const Float around = clamp(across / narrowing, -1.0f, 1.0f);
  const Float ribs = around * (2.2f + 0.9f * around * around) + 0.2f;
  return {
      radius - length(offset), offset * (1.0f / radius), {cos_turns(ribs), sin_turns(ribs)}, 0.0f};
}

HWY_INLINE Flesh trunk(Vec2 p) {
  const Float waist = clamp(p.y, 0.0f, 1.0f) - 0.5f;
  const Float radius = 0.044f - 0.032f * waist * waist +
                       0.0011f * sin_turns(p.y * 4.3f + 0.3f * sin_turns(p.y * 2.3f));
  const Float tip = max(p.y - 0.955f, 0.0f) * 0.8f;
  return limb({p.x, tip + 3.0f * min(p.y, 0.0f)}, p.x, tip, radius);
}

/// Out from the trunk, round an elbow, and up.
HWY_INLINE Flesh arm(Vec2 p, const Saguaro::Arm& shape) {
  const float side = shape.reach < 0 ? -1.0f : 1.0f;
  const float reach = std::abs(shape.reach);
  const float elbow = 0.68f * reach;
  const Float radius = (0.021f + 0.085f * reach) *
                       (0.78f + 0.22f * smoothstep(0.0f, 0.12f, p.y - shape.joint + 0.03f));
  // From the centre of the elbow's curve, outwards and down.
  const Vec2 q{p.x * side - (reach - elbow), shape.joint + elbow - p.y};
  const Vec2 bend{max(q.x, 0.0f), max(q.y, 0.0f)};
  const Float across = length(bend) + min(max(q.x, q.y), 0.0f) - elbow;
  const Vec2 outwards = (bend + Vec2{1e-3f, 1e-3f}) * (1.0f / length(bend + Vec2{1e-3f, 1e-3f}));
  const Float tip = max(p.y - shape.top, 0.0f) * 0.8f;
  const Float root = min(p.x * side, 0.0f);
  return limb({side * (outwards.x * across + root), tip - outwards.y * across}, across, tip,
              radius);
}

/// As coverage, but a plant that is thinner than the blur is faint.
HWY_INLINE Float flesh_coverage(Float inside, Float blur) {
  return coverage(inside, blur) * min(0.06f / blur, 1.0f);
}

/// One body, with a fillet where the two meet.
HWY_INLINE Flesh join(Flesh a, Flesh b) {
  constexpr float kFillet = 0.012f;
  const Float t = saturate(0.5f + (b.inside - a.inside) * (0.5f / kFillet));
  return {mix(a.inside, b.inside, t) + kFillet * t * (1.0f - t), mix(a.normal, b.normal, t),
          mix(a.rib, b.rib, t), max(a.crease, 4.0f * t * (1.0f - t))};
}

HWY_INLINE Flesh saguaro_shape(const Saguaro& plant, Vec2 p) {
  p.x += plant.lean * (p.y + 0.12f * sin_turns(p.y * 1.2f));
  Flesh body = trunk(p);
  for (const Saguaro::Arm& shape : plant.arms) body = join(body, arm(p, shape));
  return body;
}

HWY_INLINE Float saguaro_shadow(const Stage& stage, const Saguaro& plant, Vec2 p) {
  const Vec2 ground{p.x, -p.y / (0.1f + 0.7f * plant.dip)};
  const Vec2 cast{sun_side_at(stage, plant.x) * (-0.34f - 0.2f * stage.dusk),
                  0.46f + 0.94f * stage.dusk};
  const Float size = length(cast);
  const Vec2 shape{(ground.x * cast.y - ground.y * cast.x) / size,
                   dot(ground, cast) / (size * size)};
  const Float blur = 3 * stage.pixel / plant.height + 0.004f + 0.012f * saturate(shape.y);
  const Float body =
      flesh_coverage(saguaro_shape(plant, {shape.x, shape.y + 0.02f}).inside + 0.008f, blur);
  const Float below_horizon = smoothstep(0.0f, 0.3f * plant.dip, plant.dip - p.y * plant.height);
  const Float contact = smoothstep(0.075f, 0.03f, length({p.x, (p.y + 0.005f) * 4.0f}));
  return max(body * below_horizon, contact);
}

HWY_INLINE Rgb saguaro_skin(const Stage& stage, const Saguaro& plant, Vec2 p, Flesh flesh) {
  const float pixel = stage.pixel / plant.height;
  const Float blotches =
      fbm({p.x * 30.0f + plant.x * 40, p.y * 11.0f}, 30 * pixel, 4, 0.7f, stage.salt(40));
  const float fine = resolved(140 * pixel);
  const Float rib = flesh.rib.x * fine;
  const Float side = sun_side_at(stage, plant.x);
  const Float facing = side * (flesh.normal.x - 0.3f * fine * flesh.rib.y) + 0.55f * flesh.normal.y;
  const Float sun = smoothstep(-0.25f + 0.6f * stage.dusk, 0.95f + 0.2f * stage.dusk, facing);

  const Rgb skin = rgb(stage.params.land.cactus_colour);
  const Float cork = smoothstep(0.16f, 0.0f, p.y + 0.06f * blotches);
  const Rgb surface =
      mix(mix(skin, skin * Rgb{1.85f, 1.55f, 1.25f}, sun), {0.42f, 0.32f, 0.22f}, 0.75f * cork);
  Rgb colour =
      lit(stage, surface * (0.95f + 0.15f * rib + 0.1f * blotches - 0.2f * flesh.crease), sun);
  // The sand lights the shaded side, and the sun catches the spines on the ribs and the rim.
  colour = colour + rgb(stage.params.land.sand_colour) * (0.07f * smoothstep(-0.3f, -1.2f, facing));
  const Float spines =
      smoothstep(0.6f, 1.0f, rib) *
      smoothstep(0.0f, 1.0f, sin_turns(p.y * 95.0f + 2.0f * flesh.normal.x + 0.3f * blotches)) *
      resolved(190 * pixel);
  const Float rim =
      smoothstep(0.7f, 1.05f, length(flesh.normal)) * mix(sun, 1.0f, 0.35f * stage.dusk);
  return mix(colour, sunlight(stage) * Rgb{0.85f, 0.8f, 0.56f},
             spines * (0.08f + 0.3f * sun) + 0.4f * rim);
}

/// Its arms are chosen by grow(), in stage.cpp.
HWY_INLINE Paint saguaro(const Stage& stage, Paint behind, Vec2 point, const Saguaro& plant) {
  const Vec2 p = Vec2{point.x - plant.x, point.y + plant.dip} * (1 / plant.height);
  const float pixel = stage.pixel / plant.height;
  const float seen = resolved(8 * pixel);
  if (any((p.y < 0.5f) & (abs(p.x) < 1.2f + 10 * pixel))) {
    behind = shadow(stage, behind, 0.95f * seen * saguaro_shadow(stage, plant, p));
  }
  if (all(abs(p.x) > 0.3f + 2 * pixel)) return behind;

  const Flesh flesh = saguaro_shape(plant, p);
  const Rgb colour = at_distance(stage, saguaro_skin(stage, plant, p, flesh), point.x, plant.dip);
  return cover(behind, colour, seen * flesh_coverage(flesh.inside, pixel));
}

/// How much of the haze is left near a plant, which stands in front of most of the hot air.
HWY_INLINE Float shelter(const Stage& stage, const Saguaro& plant, Vec2 point) {
  const Vec2 p = Vec2{point.x - plant.x, point.y + plant.dip} * (1 / plant.height);
  const Float near = smoothstep(0.04f, 0.12f, static_cast<float>(plant.dip * stage.unit));
  return 1.0f - 0.96f * near * smoothstep(0.4f, 0.17f, abs(p.x)) * smoothstep(1.3f, 1.0f, p.y);
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
